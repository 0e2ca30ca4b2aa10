# Every mode from 24 px text: shrunk, enlarged, and lying in perspective. Only `bitmap`
# may blur. Solid text is always in the world, so it is on billboards.
size: [620, 470]
background: "#ffffff"
fonts: {serif: DejaVuSerif.ttf}
camera: {eye: [0, 0, 23.5], fov: 53.130102}
draw:
  - {text: bitmap, at: [10, 40], <<: &name {size: 14, color: "#1040c0"}}
  - {text: lod, at: [10, 130], <<: *name}
  - {text: sdf, at: [10, 220], <<: *name}
  - {text: curves, at: [10, 310], <<: *name}
  - {text: solid, at: [10, 400], <<: *name}

  - {mode: bitmap, at: [10, 64], <<: &small {text: Small quartz glyphs, size: 24, scale: 0.45}}
  - {mode: lod, at: [10, 154], <<: *small}
  - {mode: sdf, at: [10, 244], <<: *small}
  - {mode: curves, at: [10, 334], <<: *small}
  - {mode: solid, at: [-15, -9.45, 0], <<: *small, billboard: true, scale: 0.0225}

  - {mode: bitmap, at: [130, 84], <<: &large {text: "a&e", size: 24, scale: 4.3}}
  - {mode: lod, at: [130, 174], <<: *large}
  - {mode: sdf, at: [130, 264], <<: *large}
  - {mode: curves, at: [130, 354], <<: *large}
  - {mode: solid, at: [-9, -10.45, 0], <<: *large, billboard: true, scale: 0.215}

  - {mode: bitmap, plane: {rotate: [0, 30, 0], translate: [3, 8, 0]}, <<: &slanted {text: Perspective, size: 24, scale: 0.14}}
  - {mode: lod, plane: {rotate: [0, 30, 0], translate: [3, 3.5, 0]}, <<: *slanted}
  - {mode: sdf, plane: {rotate: [0, 30, 0], translate: [3, -1, 0]}, <<: *slanted}
  - {mode: curves, plane: {rotate: [0, 30, 0], translate: [3, -5.5, 0]}, <<: *slanted}
  - {mode: solid, plane: {rotate: [0, 30, 0], translate: [3, -10, 0]}, <<: *slanted}
