# A span that starts or ends inside a ligature breaks it. Other ligatures remain, and Arabic stays joined.
size: [360, 120]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: [of, {text: fi, color: "#e00000"}, ce], size: 36, at: [10, 44]}
  - {text: [o, {text: ffi, color: "#e00000"}, ce], size: 36, at: [130, 44]}
  - {text: [off, {text: i, underline: true}, ce], size: 36, at: [250, 44]}
  - {text: [سل, {text: ا, color: "#e00000"}, م], size: 36, at: [10, 100]}
  - {text: [س, {text: لا, color: "#e00000"}, م], size: 36, at: [130, 100]}
