- id: hardwon
  name: hardwon
  description: Check the staged changes against the repository's shared guards.
  entry: hardwon check --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
- id: hardwon-message
  name: hardwon, with the message
  description: The same, once the message and its Hardwon-Skip trailers are known.
  entry: hardwon check --staged --message
  language: python
  always_run: true
  stages: [commit-msg]
