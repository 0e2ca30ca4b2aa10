# By default the tops and bars of small letters lie wherever their outlines put them.
size: [220, 50]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
draw:
  - {text: &text The EFFECT of hinting, size: 13, at: [8, 18]}
  - {text: *text, size: 17, at: [8.5, 40]}
