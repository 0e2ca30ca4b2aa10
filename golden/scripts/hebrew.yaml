# Points, mirrored brackets, and mixed directions. The two middle rows are the same characters with
# the paragraph's direction forced each way.
size: [400, 216]
background: "#ffffff"
fonts: {sans: [NotoSansHebrew-Regular.ttf, DejaVuSans.ttf]}
draw:
  - {text: "שָׁלוֹם עוֹלָם", size: 34, at: [388, 42], anchor: baseline-right}
  - {text: &mixed "abc אבג 123 (דה)!", direction: ltr, at: [12, 78], <<: &row {size: 20, width: 376}}
  - {text: *mixed, direction: rtl, at: [12, 106], <<: *row}
  - text: "הספרייה quadproof מציירת 60 תמונות בשנייה, גם כאשר השורה נשברת ליד some English words באמצע."
    size: 18
    width: 376
    at: [12, 128]
    anchor: top-left
    box: {color: "#eef2f8", padding: 4}
