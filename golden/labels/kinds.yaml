# Each kind of label, near and far. Those at a pixel size stay the same and billboards shrink, while
# planes lie on the floor and on a face of the cube. Of the three labels inside cubes, only the one
# that is pulled and the one on top can be read.
size: [520, 300]
background: "#e8ecf0"
fonts: {sans: DejaVuSans-Bold.ttf}
camera: {eye: [3, 4, 10], target: [0, 0.5, 0], fov: 40}
draw:
  - cube: {at: [-3.55, 0, 0], size: 1.6, color: "#f0b040"}
  - cube: {at: [0, 0, 0], size: 1.6, color: "#80c080"}
  - cube: {at: [3.5, 0, 0], size: 1.6, color: "#80a0e0"}
  - {text: pulled, at: [-3.55, 0, 0], pull: 2, <<: &tag {size: 14, anchor: center, box: {color: "#ffffffc0", padding: 3}}}
  - {text: HIDDEN, at: [0, 0, 0], <<: *tag, size: 10, color: "#f00"}
  - {text: on top, at: [3.5, 0, 0], on_top: true, <<: *tag}
  - {text: pixel size, at: [-3, 2, 2], <<: *tag}
  - {text: pixel size, at: [-8, 2, -9], <<: *tag}
  - {text: billboard, at: [2.5, 2.2, 2], billboard: true, scale: 0.02, <<: *tag, size: 22}
  - {text: billboard, at: [1, 2, -9], billboard: true, scale: 0.02, <<: *tag, size: 22}
  - {text: face, size: 24, anchor: center, scale: 0.02, plane: {translate: [0, 0, 0.82]}}
  - text: on the floor
    size: 36
    anchor: center
    scale: 0.025
    color: "#fff"
    box: {color: "#404858", padding: 6}
    plane: [[1, 0, 0, 0], [0, 0, 1, -0.8], [0, -1, 0, 2.5], [0, 0, 0, 1]]
  - {text: BEHIND THE EYE, at: [4, 5, 13], billboard: true, color: "#f00"}
