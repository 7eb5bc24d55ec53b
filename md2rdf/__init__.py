from md2rdf.errors import Error
from md2rdf.page import extract
