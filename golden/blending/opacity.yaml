# Opacity fades an item as one image: neither its box, its shadow nor its outline shows through the
# text, but the red bar behind the item does. The first column is opaque, and the last is invisible.
size: [520, 230]
background: "#e8eef4"
fonts: {sans: [DejaVu Sans Bold, NotoColorEmoji.ttf]}
frames:
  - - {keep: box, at: [12, 36], size: 22, color: "#fff", box: {color: "#1040a0", padding: 5},
       text: ["Go ", {text: on, color: "#ffd020", underline: true}, " 🚀"]}
    - {keep: halo, at: [12, 86], size: 26, text: Harbor, outline: {color: "#fff", width: 3},
       shadow: {color: "#00000088", offset: [3, 3], blur: 2}}
    - {keep: glass, at: [12, 140], size: 24, text: Glass, rotate: -8, color: "#ffffff90",
       letter_spacing: -3, box: {color: "#206030c0", padding: 4}}
    - {keep: curve, at: [66, 260], size: 20, text: River Road, color: "#103070",
       outline: {color: "#ffd020", width: 2}, path: {circle: {radius: 66, start: -52}}}
  - - rect: {at: [0, 22], size: [520, 6], color: "#d02020"}
    - rect: {at: [0, 74], size: [520, 6], color: "#d02020"}
    - {keep: box}
    - {keep: halo}
    - {keep: glass}
    - {keep: curve}
    - {keep: box, at: [162, 36], opacity: 0.6}
    - {keep: halo, at: [162, 86], opacity: 0.6}
    - {keep: glass, at: [162, 140], opacity: 0.6}
    - {keep: curve, at: [216, 260], opacity: 0.6}
    - {keep: box, at: [312, 36], opacity: 0.25}
    - {keep: halo, at: [312, 86], opacity: 0.25}
    - {keep: glass, at: [312, 140], opacity: 0.25}
    - {keep: curve, at: [366, 260], opacity: 0.25}
    - {keep: box, at: [450, 36], opacity: 0}
    - {keep: curve, at: [500, 260], opacity: 0}
