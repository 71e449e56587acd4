paths:
  examples/model-copilot.yml:
    ignore: ['unknown permission scope "copilot-requests"'] # It is newer than this actionlint.
