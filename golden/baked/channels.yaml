# Each channel of this TGA page encodes one glyph with its outline, and the ids are in code page 1251.
size: [200, 80]
background: "#60c060"
fonts: {encoded: fonts/encoded.fnt}
draw:
  - {text: "L\u0415\u0422V", at: [6, 26], color: "#f00"}
  - {text: "L\u0415\u0422V", size: 48, at: [6, 72], color: "#fff"}
