# Invalid UTF-8 does not end the text, invisible characters draw no boxes, and centering in an even
# or an odd width leaves text on integer pixels.
size: [120, 100]
background: "#ffffff"
fonts: {sans: DejaVuSans.ttf}
same_as: tidy.yaml
draw:
  - {text: {bytes: 61 e4 62}, at: [8, 20]}
  - {text: {bytes: 61 e2 82}, at: [68, 20]}
  - {text: "a\u200Bb\u200Dc\uFEFFd", at: [8, 44]}
  - {text: " ", at: [68, 44]}
  - {text: "", at: [88, 44]}
  - {text: Hill, size: 13, at: [8, 68], width: 100, align: center}
  - {text: Hill, size: 13, at: [8, 90], width: 101, align: center}
