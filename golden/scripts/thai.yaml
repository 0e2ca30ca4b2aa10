# Stacked vowels and tone marks. The paragraph has no spaces, so its breaks come from a dictionary.
size: [320, 180]
background: "#ffffff"
fonts: {sans: NotoSansThai-Regular.ttf}
draw:
  - {text: "น้ำ ที่ ผู้ ญี่ปุ่น", size: 36, at: [12, 48]}
  - text: "ภาษาไทยเขียนติดกันโดยไม่เว้นวรรคระหว่างคำโปรแกรมจึงต้องรู้ว่าควรขึ้นบรรทัดใหม่ตรงไหน"
    size: 20
    width: 260
    at: [12, 76]
    anchor: top-left
    box: {color: "#eef2f8", padding: 4}
