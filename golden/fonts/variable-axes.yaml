# One file at several weights and a slant, in one atlas. Widths change with the weight.
size: [330, 170]
background: "#ffffff"
fonts:
  thin: {file: Inter.var.ttf, axes: {wght: 100}}
  plain: Inter.var.ttf
  between: {file: Inter.var.ttf, axes: {wght: 650}}
  slanted: {file: Inter.var.ttf, axes: {wght: 900, slnt: -10}}
draw:
  - {text: &text Variable weight, font: thin, size: 34, at: [10, 38]}
  - {text: *text, font: plain, size: 34, at: [10, 78]}
  - {text: *text, font: between, size: 34, at: [10, 118]}
  - {text: *text, font: slanted, size: 34, at: [10, 158]}
