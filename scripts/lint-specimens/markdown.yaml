# Wrong on purpose: each markdownlint rule in the catalogue must report something here.
lint.md: "# Title\n### Skipped\ntext \n\n\n## Twice\n\n## Twice\n\n**Not a heading**\n\n[a](#nowhere) [b][undefined]
  ![](a.png) https://example.com\tend\n* one\n * two\n\ntext\n\n1. one\n3. three\n\ntext\n```\ncode\n```\n\ntext\n| a | b |\n|
  - | - |\n| 1 | 2 | 3 |\n\nend"
