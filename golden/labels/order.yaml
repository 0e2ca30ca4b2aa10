# In each stack the red label is the farther from the camera. It lies under the blue one, unless it
# is pulled past it or is on top. Labels pulled all the way to the camera keep the order of the
# list.
size: [480, 110]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
camera: {eye: [0, 0, 10], fov: 20}
draw:
  - &far {text: far, at: [-6.6, 0, -1], anchor: center, offset: [-8, -10], color: "#fff", box: {color: "#c01020d0", padding: 8}}
  - &near {text: near, at: [-6, 0, 0], anchor: center, offset: [8, 10], color: "#fff", box: {color: "#1040c0d0", padding: 8}}
  - {<<: *far, text: pulled, at: [-2.2, 0, -1], pull: 2}
  - {<<: *near, at: [-2, 0, 0]}
  - {<<: *far, text: on top, at: [2.2, 0, -1], on_top: true}
  - {<<: *near, at: [2, 0, 0]}
  - {<<: *near, text: first, at: [5.4, 0, 1], pull: 100}
  - {<<: *far, text: second, at: [23.4, 0, -29], pull: 100}
