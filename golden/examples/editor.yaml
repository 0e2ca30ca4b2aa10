# The same image as lib/examples/editor.c. The test example.editor compares its image with this
# golden.
size: [320, 140]
background: "#ffffff"
fonts: {sans: [DejaVuSans.ttf, NotoColorEmoji.ttf]}
draw:
  # The selection, which has two parts on the bidirectional line.
  - rect: {at: [248, 8], size: [31, 24], color: &selection "#b4d5fe"}
  - rect: {at: [10, 32], size: [169, 24], color: *selection}
  - rect: {at: [10, 56], size: [6, 24], color: *selection}
  - rect: {at: [10, 80], size: [56, 24], color: *selection}
  - rect: {at: [105, 80], size: [36, 24], color: *selection}
  # The inline box.
  - rect: {at: [66, 14], size: [24, 14], color: "#20a060"}
  - text: ["Color\t", {inline_box: {width: 24, ascent: 12, descent: 2}},
           " and emoji 🎉 keep the lines evenly spaced.\n\nThen\tשלום עולם ends it.\nDone"]
    width: 300
    line_height: 24
    tab_width: 56
    at: [10, 26]
  # The caret, at the end of the first Hebrew word.
  - rect: {at: [105, 80], size: [2, 24], color: "#d02020"}
