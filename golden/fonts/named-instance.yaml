# A family and a style select a named instance of a variable font.
size: [140, 40]
background: "#ffffff"
fonts: {bold: Inter Bold}
same_as: named-instance-axes.yaml
draw:
  - {text: Inter Bold, size: 24, at: [8, 28]}
