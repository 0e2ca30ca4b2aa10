# One text in four alignments, then with other spacings. Justified lines end at the edge of the
# gray, but for the last. A soft hyphen shows only at a break, and a long word is cut or sticks out.
size: [600, 270]
background: "#ffffff"
fonts: {serif: DejaVuSerif.ttf}
draw:
  - rect: {at: [10, 10], size: [130, 250], color: &grey "#eef2f8"}
  - rect: {at: [160, 10], size: [130, 250], color: *grey}
  - rect: {at: [310, 10], size: [130, 250], color: *grey}
  - rect: {at: [460, 10], size: [130, 250], color: *grey}
  - &column {text: "Each line takes as many words as fit in it, and the rest go on to the next.", size: 13, width: 130, at: [10, 24]}
  - {<<: *column, align: center, at: [160, 24]}
  - {<<: *column, align: right, at: [310, 24]}
  - {<<: *column, align: justify, at: [460, 24]}
  - {<<: *column, line_spacing: 1.6, at: [10, 130]}
  - {<<: *column, letter_spacing: 2, at: [160, 130]}
  - {<<: *column, text: "A most extra\u00ADordi\u00ADnarily hyphen\u00ADated demon\u00ADstra\u00ADtion", at: [310, 130]}
  - {<<: *column, text: &word a Donaudampfschifffahrt, at: [460, 130]}
  - {<<: *column, text: *word, width: 100, break_words: false, at: [310, 220]}
