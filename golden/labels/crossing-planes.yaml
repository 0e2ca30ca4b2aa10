# Two labels pass through each other, so no order puts all of one behind the other. Both must be
# whole: if text wrote depth, the first one's box would cut away half of the second. The cube gives
# the scene its depth buffer.
size: [360, 160]
background: "#ffffff"
fonts: {sans: DejaVuSans-Bold.ttf}
camera: {eye: [0, 0, 8], fov: 30}
draw:
  - cube: {at: [0, 0, -6], size: [20, 1, 1], color: "#d0d4dc"}
  - {text: crossing, color: "#c01020", box: {color: "#ff000020", padding: 4}, plane: {rotate: [0, 40, 12]},
     <<: &sign {size: 44, scale: 0.028, anchor: center}}
  - {text: planes too, color: "#1040c0", box: {color: "#0040ff20", padding: 4}, plane: {rotate: [0, -40, -12]}, <<: *sign}
