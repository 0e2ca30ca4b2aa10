# Labels with translucent boxes among opaque cubes, listed out of order. Each stack must read
# "near" over "middle" over "far", with the farther text dimmed by the nearer boxes. The wall hides
# the end of one label and all of another, and the last two labels are not in front of the camera.
size: [480, 300]
background: "#e8ecf0"
fonts: {sans: DejaVuSans-Bold.ttf}
camera: {eye: [0, 0, 10], target: [0, 0, 0], fov: 60}
draw:
  - {text: near, at: [-2.6, 1.6, 3], box: {color: "#1040c0b0", padding: 6},
     <<: &label {size: 24, anchor: center, color: "#ffffff"}}
  - {<<: *label, text: far, at: [-7.6, 4.9, -3], box: {color: "#c01020b0", padding: 6}}
  - {<<: *label, text: middle, at: [-4.9, 3.1, 0], box: {color: "#108030b0", padding: 6}}
  - cube: {at: [-5.1, 2.6, -6], size: 4, color: "#f0b040"}

  - {<<: *label, text: middle, at: [4.9, 3.1, 0], box: {color: "#108030b0", padding: 6}}
  - {<<: *label, text: near, at: [4.3, 1.6, 3], box: {color: "#1040c0b0", padding: 6}}
  - {<<: *label, text: far, at: [5, 4.9, -3], box: {color: "#c01020b0", padding: 6}}

  - cube: {at: [1, -2.5, 0], size: [5, 3, 2], color: "#8090a8"}
  - {<<: *label, text: half behind, at: [-3.6, -2.8, -3], box: {color: "#000000a0", padding: 4}}
  - {<<: *label, text: HIDDEN, at: [1.5, -3.2, -3], color: "#ff0000"}
  - {<<: *label, text: in front, at: [2.6, -2.7, 2], box: {color: "#000000a0", padding: 4}}

  - {<<: *label, text: AT THE EYE, at: [0, 0, 10], color: "#ff0000"}
  - {<<: *label, text: BEHIND THE EYE, at: [0, 0, 14], color: "#ff0000"}
