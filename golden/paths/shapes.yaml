# Text along a polyline at each alignment, round both sides of a circle, and down a spiral. Arabic
# keeps its order and joining, and each text starts where the one before it ended.
size: [560, 320]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - rect: {at: [10, 30], size: [330, 1], color: "#ff8080"}
  - size: 16
    at: [10, 30]
    sequence:
      - {text: baseline, path: {polyline: &level [[0, 0], [330, 0]]}}
      - {text: top, path: {polyline: *level, from: 85, align: top}}
      - {text: middle, path: {polyline: *level, from: 130, align: middle}}
      - {text: "bottom, cut at the end of the path", path: {polyline: *level, from: 200, align: bottom}}
  - text: up the hill, along the ridge, and down again
    size: 16
    shadow: {color: "#00000040", offset: [2, 2]}
    path: {polyline: [[10, 120], [90, 80], [230, 80], [350, 130]]}
  - at: [90, 230]
    size: 18
    sequence:
      - {text: over the top, path: {circle: {radius: 55, start: -58}}}
      - {text: and underneath, color: "#1040c0", path: {circle: {radius: 68, start: 240, counterclockwise: true}}}
  - {text: "مرحبا بالعالم", size: 26, at: [260, 250], path: {circle: {radius: 70, start: -55}}}
  - at: [450, 160]
    size: 15
    path: {spiral: {radii: [92, 20], turns: 3.5}}
    sequence:
      - {text: "One text winds inward from the rim, "}
      - {text: "a second follows on from where it stops, ", color: "#c01020"}
      - {text: "and a third, ", size: 19, color: "#108030"}
      - {text: "in smaller letters, goes on toward the middle.", size: 12}
