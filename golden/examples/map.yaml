# The same image as lib/examples/map.c. The test example.map compares its image with this golden.
size: [360, 200]
background: "#fff"
fonts: {sans: DejaVuSans.ttf}
counters: {collided: 1}
draw:
  - &town {text: Oldmill, at: [127, 48], size: 14, priority: 14, anchor: center, collide: {padding: 2},
           <<: &paint {color: "#1e2846", outline: {color: "#c8e1be", width: 2}}}
  - {<<: *town, text: Kingsport, at: [82, 40], size: 22, priority: 22}
  - {<<: *town, text: Ashby, at: [272, 40], size: 16, priority: 16}
  - {<<: *town, text: Fern, at: [72, 170], size: 16, priority: 16, opacity: 0.45}
  - &street {<<: *paint, text: West Harbor Road, at: [12, 0], size: 14, collide: true,
             path: {polyline: [[190, 100], [110, 90], [20, 115]],
                    <<: &options {align: middle, upright: true, max_angle: 25}}}
  - {<<: *street, text: Hairpin Lane,
     path: {polyline: [[190, 130], [230, 85], [330, 110]], from: 60, <<: *options}}
  - {<<: *street, text: Canal Street, path: {polyline: [[150, 175], [200, 165], [330, 180]], <<: *options}}
