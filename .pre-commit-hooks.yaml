- id: md2rdf
  name: md2rdf validate
  description: Check the structured data in HTML files that are served as they are.
  entry: md2rdf validate
  language: python
  types: [html]
  exclude: (^|/)(templates|themes?|_?layouts|_?includes|_?partials)/
  require_serial: true
- id: md2rdf-site
  name: md2rdf validate (built site)
  description: Check the structured data in a built site. Give its folder in args, after a hook that builds it.
  entry: md2rdf validate --summary
  language: python
  pass_filenames: false
  always_run: true
