# Fallback glyphs, wide characters, emoji, marks and tabs keep the right border straight.
size: [200, 170]
background: "#ffffff"
fonts:
  mono: [DejaVuSansMono.ttf, DejaVuSans.ttf, NotoSansCJK-Regular.ttc, NotoColorEmoji.ttf]
draw:
  - text: "│0123456789abcdef│\n│漢字かな한글ｱｲｳｴ│\n│😀👍🏽👨‍👩‍👧🇯🇵❤️1️⃣ end│\n│e\u0301a\u0308\u0304o\u0323 office fi ff│\n│⟹⟺ℵ∰ שלום Ⅷ Ǆ ..│\n│tab\tstop     │\n└────────────────┘"
    cell_width: 10
    line_height: 22
    at: [10, 8]
    anchor: top-left
