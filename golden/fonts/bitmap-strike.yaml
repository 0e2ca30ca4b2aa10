# A font of 1-bit bitmaps. At its own size and at whole multiples it is pure black and white, even
# between pixels. At other sizes it is filtered.
size: [260, 60]
background: "#ffffff"
fonts: {pixel: pixel.bdf}
draw:
  - {text: BITS, size: 8, at: [10.5, 44]}
  - {text: BITS, size: 32, at: [50.25, 44]}
  - {text: BITS, size: 27, at: [165, 44]}
