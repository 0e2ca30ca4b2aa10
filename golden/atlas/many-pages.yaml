# Three fonts at several sizes fill more than one small page, and one batch samples them all.
size: [360, 150]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf, serif: DejaVuSerif.ttf, mono: DejaVuSansMono.ttf}
atlas: {strategy: shelf, size: 96, pages: 16}
counters: {pages: {min: 3}, evictions: 0, flushes: 0}
draw:
  - {text: Sphinx of black quartz, font: serif, size: 28, at: [10, 34]}
  - {text: "judge my vow: 0123456789", font: mono, size: 20, at: [10, 66], color: "#104090"}
  - {text: Jackdaws love my big sphinx, font: sans, size: 23, at: [10, 102], color: "#901020"}
  - {text: "of quartz, even at nine pixels.", font: sans, size: 9, at: [10, 130]}
