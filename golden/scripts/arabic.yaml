# Joining, vowel marks and the lam-alef ligature. The paragraph starts at the right, with a number
# and a Latin word inside it. A change of color within a word must not undo its joining.
size: [400, 168]
background: "#ffffff"
fonts: {naskh: [NotoNaskhArabic-Regular.ttf, DejaVuSans.ttf]}
draw:
  - {text: "السَّلَامُ عَلَيْكُمْ", size: 36, at: [388, 48], anchor: baseline-right}
  - text: ["مر", {text: "حب", color: "#c01020"}, "ا"]
    size: 36
    at: [12, 48]
  - text: "تُرسم الحروف من اليمين إلى اليسار، وتبقى الأرقام مثل 2048 وكلمة OpenGL في اتجاهها (كما هي)."
    size: 20
    width: 376
    at: [12, 84]
    anchor: top-left
    box: {color: "#eef2f8", padding: 4}
