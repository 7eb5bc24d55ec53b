"""What the fuzzer splices into its inputs."""

from tests.strategies import NAMES, TYPES, VALUES

ATTRIBUTES = (
    "itemscope itemprop= itemtype= itemid= itemref= itemprop-reverse= id= lang= content= href= property= "
    "typeof= vocab= about= resource= rel= rev= inlist datatype= prefix= rdfa:copy rdfa:Pattern "
    "rdf:XMLLiteral <base <time <template>"
)
KEYWORDS = (
    "@context @id @type @value @language @list @set @graph @reverse @included @vocab @base @json "
    "@container @index @nest @direction"
)
WORDS = [
    *ATTRIBUTES.split(),
    *(f'"{word}"' for word in KEYWORDS.split()),
    *NAMES,
    *TYPES,
    *VALUES,
    *"nmae product Offer offers mainEntity <sup> <script </script> <table> <b> [[pages]] ** expect match".split(),
    "\r\n",
    "😀",
    "&quot;",
    "<!--",
    "\\ud800",
]
