# Translucent text, boxes and rectangles overlap on a translucent background, in the order given.
# The accents and the struck-out letters also overlap within one run.
size: [300, 130]
background: "#20406040"
fonts: {sans: DejaVuSans.ttf, bold: DejaVuSans-Bold.ttf}
draw:
  - rect: {at: [10.4, 20.6], size: [150, 40], color: "#ffe000a0"}
  - {text: under, font: bold, size: 44, at: [16, 56], color: "#d01030b0"}
  - {text: over, font: bold, size: 44, at: [100, 70], color: "#1040e0b0"}
  - {text: boxed, size: 22, at: [190, 50], color: "#ffffff", box: {color: "#000000a0", padding: 6}}
  - {text: "o\u0338 x\u0336y\u0336 a\u0301\u0323", size: 32, at: [14, 112], color: "#000000"}
  - {text: "o\u0338 x\u0336y\u0336 a\u0301\u0323", size: 32, at: [160, 112], color: "#00000080"}
