# Lines break between ideographs, but no line starts with a comma, a full stop or a closing bracket.
# The last row has the same three characters as Japanese and as Chinese.
size: [440, 190]
background: "#ffffff"
fonts: {cjk: {file: NotoSansCJK-Regular.ttc, index: 0}}
draw:
  - text: "文字は一つずつ、正しい場所に描かれる。「かっこ」も守る。"
    language: ja
    at: [10, 10]
    <<: &column {size: 18, width: 128, anchor: top-left, box: {color: "#eef2f8", padding: 3}}
  - {text: "每个汉字都画在正确的位置上，标点不会出现在行首。", language: zh-Hans, at: [156, 10], <<: *column}
  - {text: "한글은 음절 단위로 모아 쓰고 줄을 바꿉니다.", language: ko, at: [302, 10], <<: *column}
  - {text: 直骨海, language: ja, size: 30, at: [156, 172]}
  - {text: 直骨海, language: zh-Hans, size: 30, at: [302, 172]}
