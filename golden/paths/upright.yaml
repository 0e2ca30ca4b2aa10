# With `upright`, text reads from left to right on the same part of its path. The gray text shows the
# paths without it. The red text exceeds `max_angle` or overruns its path, and is not drawn.
size: [420, 230]
background: "#fff"
fonts: {sans: DejaVuSans.ttf}
counters: {dropped: 15}
draw:
  - {text: West Road, at: [190, 34], color: "#aaa", path: {polyline: [[0, 0], [-180, -20]], from: 20}}
  - {text: West Road, at: [190, 30], path: {polyline: [[0, 0], [-180, -20]], from: 20, upright: true}}
  - {text: Rotated map, at: [400, 30], rotate: 175, path: {polyline: [[0, 0], [180, 0]], upright: true}}
  - at: [90, 100]
    path: {circle: {radius: 60, start: 120}, align: middle, upright: true}
    outline: {color: "#cde", width: 2}
    sequence: [{text: "First, "}, {text: then second, color: "#06a"}]
  - {text: Gentle bend, at: [220, 100], path: {polyline: [[0, 0], [50, -10], [150, 5]], max_angle: 25}}
  - {text: Sharp bend, at: [220, 160], color: "#f00",
     path: {polyline: [[0, 0], [40, -30], [120, 40]], max_angle: 25}}
  - {text: Too far, at: [220, 210], color: "#f00", path: {polyline: [[0, 0], [30, 0]], max_angle: 25}}
