# The instance that named-instance.yaml must select.
size: [140, 40]
background: "#ffffff"
fonts: {bold: {file: Inter-roman.var.ttf, axes: {wght: 700}}}
draw:
  - {text: Inter Bold, size: 24, at: [8, 28]}
