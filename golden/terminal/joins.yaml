# Cells of fractional sizes at a fractional pixel ratio. The colors are translucent, so a seam would
# be dark and an overlap bright. The rows at the bottom are separate items.
size: [600, 330]
pixel_ratio: 1.5
background: "#101418"
fonts: {mono: DejaVuSansMono.ttf}
draw:
  - text: &sample |-
      ┌─┬┐╔═╦╗┏━┳┓╒╤╕╓╥╖╭─╮╲╱╲╱████░░▒▒▓▓
      ├─┼┤╠═╬╣┣━╋┫╞╪╡╟╫╢│╳│╱╲╱╲█▛▜█░░▒▒▓▓
      └─┴┘╚═╩╝┗━┻┛╘╧╛╙╨╜╰─╯╲╱╲╱█▙▟█▁▂▃▄▅▆
    size: 17
    cell_width: 10.3
    line_height: 21.7
    at: [10.4, 8.3]
    anchor: top-left
    color: "#80e0ffa0"
  - {text: *sample, size: 11, cell_width: 6.62, at: [10, 84], anchor: top-left, color: "#ffffff"}
  - {text: &row [{text: "██║│", background: "#ff406080"}, {text: "┃▐▌ ", background: "#40ff6080"}],
     cell_width: 9.5, line_height: 17.3, at: [10, 140], anchor: top-left, color: "#ffffff80"}
  - {text: *row, cell_width: 9.5, line_height: 17.3, at: [10, 157.3], anchor: top-left, color: "#ffffff80"}
  - {text: *row, cell_width: 9.5, line_height: 17.3, at: [10, 174.6], anchor: top-left, color: "#ffffff80"}
  - {text: *row, cell_width: 9.5, line_height: 17.3, at: [10, 191.9], anchor: top-left, color: "#ffffff80"}
  - {text: *sample, size: 8, cell_width: 4.9, scale: 1.6, at: [100.3, 150.2], anchor: top-left, color: "#ffd080"}
