# Labels seen from an angle keep their pixel size and stay sharp. Those at one depth keep the order
# of the list, and text on the screen lies over them all. With no cubes, the reference renderer
# checks this scene too.
size: [361, 201]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
camera: {eye: [5, 4, 9], target: [0, 0, 0], fov: 40}
draw:
  - {text: on the screen, size: 14, at: [150, 128], color: "#fff", box: {color: "#000000c0"}}
  - {text: x axis, at: [3, 0, 0], box: {color: "#ff8080c0", padding: 4},
     <<: &label {size: 18, anchor: center}}
  - {<<: *label, text: origin, at: [0, 0, 0], box: {color: "#c0c0c0c0", padding: 18}}
  - {<<: *label, text: y axis, at: [0, 1.2, 0], box: {color: "#80e080c0", padding: 4}}
  - {<<: *label, text: z axis, at: [0, 0, 3], box: {color: "#8080ffc0", padding: 4}}
  - {<<: *label, text: first, at: [-6, 0, 0], box: {color: "#ffd040c0", padding: 4}}
  - {<<: *label, text: second, at: [-6, 0, 0], anchor: top-left, box: {color: "#40d0ffc0", padding: 4}}
  - {<<: *label, text: turned, at: [3, 1, -3], rotate: -20, scale: 1.4, box: {color: "#e0a0ffc0", padding: 3}}
  - {<<: *label, text: PAST THE FAR PLANE, at: [-500, -400, -900], color: "#ff0000"}
