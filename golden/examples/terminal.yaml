# The same image as lib/examples/terminal.c. The test example.terminal compares its image with this
# golden. The example draws each row as a text of its own.
size: [420, 180]
pixel_ratio: 1.5
background: "#101418"
fonts:
  regular: [DejaVuSansMono.ttf, NotoSansCJK-Regular.ttc, NotoColorEmoji.ttf]
  bold: {file: DejaVuSansMono.ttf, embolden: 0.04}
draw:
  - &row {text: ["╭─", {text: " jobs ", font: bold}, "───────┬──────────────╮"], at: [8, 8],
          size: 14, cell_width: 8.4, line_height: 17.3, anchor: top-left, color: "#d0d8e0"}
  - {<<: *row, at: [8, 25.3], text: ["│ build 🚀     │ ", {text: "███████▌░░░░", color: "#50dc78c8"}, " │"]}
  - {<<: *row, at: [8, 42.6], text: ["│", {text: " 漢字 test    ", background: "#2850aa"}, "│ ▁▂▃▅▇▅▃▂▁▂▃▅ │"]}
  - {<<: *row, at: [8, 59.9], text: ["│ cafe\u0301 👍🏽      │ ", {text: failed, font: bold, color: "#ff6060"}, "       │"]}
  - {<<: *row, at: [8, 77.2], text: "╘══════════════╧══════════════╛"}
  - {<<: *row, at: [8, 94.5], text: ["$", {text: " ", background: "#d0d8e0"}]}
