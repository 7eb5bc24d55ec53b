- id: md2rdf
  name: md2rdf validate
  description: Check the structured data in HTML files.
  entry: md2rdf validate
  language: python
  types: [html]
