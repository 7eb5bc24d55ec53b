"""A JSON-LD example for each rich result. A test holds that each is ready, and has no mistake."""

from typing import Any, TypeAlias

from md2rdf.vocab.context import SCHEMA

_Json: TypeAlias = dict[str, Any]
_SITE = "https://shop.example"
_NOON = "2026-04-29T12:00:00+02:00"


def _a(kind: str, **properties: Any) -> _Json:
    return {"@type": kind, **properties}


def _identified(path: str, thing: _Json) -> _Json:
    return {"@id": _SITE + path} | thing


def _numbered(*entries: _Json) -> list[_Json]:
    return [_a("ListItem", position=position, **entry) for position, entry in enumerate(entries, 1)]


def _list(*entries: _Json) -> _Json:
    return _a("ItemList", itemListElement=_numbered(*entries))


def _days(least: int, most: int) -> _Json:
    return _a("QuantitativeValue", minValue=least, maxValue=most, unitCode="DAY")


def _with_page(kind: str, name: str, **properties: Any) -> _Json:
    url = f"{_SITE}/{name.lower().replace(' ', '-')}"
    return _a(kind, name=name, url=url, image=f"{url}.jpg", **properties)


_AUTHOR = _a("Person", name="Ada Marsh", url=f"{_SITE}/people/ada")
_SHOP = _a("Organization", name="Kettle Works", url=f"{_SITE}/", logo=f"{_SITE}/logo.png")
_ADDRESS = _a(
    "PostalAddress",
    streetAddress="12 Mill Lane",
    addressLocality="Cork",
    addressRegion="County Cork",
    postalCode="T12 X2F4",
    addressCountry="IE",
)
_PLACE = _a("Place", name="The Old Mill", address=_ADDRESS)
_GEO = _a("GeoCoordinates", latitude=51.89797, longitude=-8.47061)
_RATING = _a("AggregateRating", ratingValue=4.6, ratingCount=89)
_REVIEW = _a("Review", author=_AUTHOR, datePublished="2026-04-29", reviewRating=_a("Rating", ratingValue=4))
_OFFER = _a("Offer", price="49.90", priceCurrency="EUR", availability=SCHEMA + "InStock")
_PRODUCT = _with_page("Product", "Copper kettle")
_ON_SALE = _PRODUCT | {"offers": _OFFER}
_SHIPPING = {
    "shippingDestination": _a("DefinedRegion", addressCountry="IE"),
    "shippingRate": _a("MonetaryAmount", value="4.50", currency="EUR"),
}
_VIDEO = _a(
    "VideoObject",
    name="Descaling a kettle",
    description="Vinegar, water and ten minutes.",
    thumbnailUrl=f"{_SITE}/descaling.jpg",
    contentUrl=f"{_SITE}/descaling.mp4",
    uploadDate=_NOON,
)
_POST = {"author": _AUTHOR, "datePublished": _NOON}
_FEED = _a("DataFeed", dateModified=_NOON)

_EDITION = _a(
    "Book",
    isbn="9780306406157",
    bookFormat=SCHEMA + "EBook",
    inLanguage="en",
    potentialAction=_a(
        "ReadAction",
        target=_a("EntryPoint", urlTemplate=f"{_SITE}/read/tea", actionPlatform=SCHEMA + "DesktopWebPlatform"),
        expectsAcceptanceOf=_a(
            "Offer", category="purchase", price="6.99", priceCurrency="EUR", eligibleRegion=_a("Country", name="IE")
        ),
    ),
)
_BOOK = _with_page("Book", "A Year of Tea", author=_AUTHOR, workExample=_identified("/tea#ebook", _EDITION))
_LIBRARIES = _a(
    "LibrarySystem",
    name="Riverside Libraries",
    url=f"{_SITE}/libraries",
    additionalProperty=_a("PropertyValue", name="librarytype", value="public"),
    member=_identified("/libraries#mill", _a("Library", name="Mill Lane Library", location=_ADDRESS)),
)

EXAMPLES: dict[str, _Json] = {
    "3D model": _ON_SALE | {"subjectOf": _a("3DModel", encoding=_a("MediaObject", contentUrl=f"{_SITE}/kettle.glb"))},
    "Aggregate rating": _PRODUCT | {"aggregateRating": _RATING},
    "Article": _a(
        "Article", headline="Why copper boils faster", image=f"{_SITE}/copper.jpg", **_POST, dateModified=_NOON
    ),
    "Book actions": _FEED | {"dataFeedElement": _identified("/tea#book", _BOOK)},
    "Breadcrumb": _a(
        "BreadcrumbList",
        itemListElement=_numbered({"name": "Kitchen", "item": f"{_SITE}/kitchen"}, {"name": "Copper kettle"}),
    ),
    "Carousel": _list({"url": f"{_SITE}/recipes/scones"}, {"url": f"{_SITE}/recipes/soda-bread"}),
    "Carousel (beta)": _list(
        *({"item": _with_page("Product", f"{metal} kettle", offers=_OFFER)} for metal in ("Copper", "Steel", "Iron"))
    ),
    "Course list": _list(
        *(
            {"item": _with_page("Course", name, description=f"{name} in six evenings.", provider=_SHOP)}
            for name in ("Tea tasting", "Baking", "Metalwork")
        )
    ),
    "Dataset": _a(
        "Dataset",
        name="Boiling times of kettles",
        description="The seconds that 40 kettles took to boil one litre of water, measured in April 2026.",
        creator=_SHOP,
        license="https://creativecommons.org/licenses/by/4.0/",
        distribution=_a("DataDownload", contentUrl=f"{_SITE}/boiling.csv", encodingFormat="text/csv"),
    ),
    "Discussion forum": _a(
        "DiscussionForumPosting",
        headline="My kettle whistles",
        text="It began last week. Is that normal?",
        url=f"{_SITE}/forum/41",
        **_POST,
    ),
    "Education Q&A": _a(
        "Quiz",
        about=_a("Thing", name="Physics"),
        hasPart=_a(
            "Question",
            eduQuestionType="Flashcard",
            text="At what temperature does water boil at sea level?",
            acceptedAnswer=_a("Answer", text="100 degrees Celsius"),
        ),
    ),
    "Employer rating": _a("EmployerAggregateRating", itemReviewed=_SHOP, ratingValue=4.2, ratingCount=31),
    "Event": _with_page(
        "Event",
        "Tea tasting",
        startDate="2030-06-14T19:00:00+01:00",
        endDate="2030-06-14T21:00:00+01:00",
        eventStatus=SCHEMA + "EventScheduled",
        location=_PLACE,
    ),
    "Fact check": _a(
        "ClaimReview",
        url=f"{_SITE}/checks/watched-pot",
        claimReviewed="A watched pot never boils",
        author=_SHOP,
        reviewRating=_a("Rating", alternateName="False", ratingValue=1, worstRating=1, bestRating=5),
    ),
    "Image metadata": _a(
        "ImageObject", contentUrl=f"{_SITE}/kettle.jpg", creator=_AUTHOR, license=f"{_SITE}/picture-licence"
    ),
    "Job posting": _a(
        "JobPosting",
        title="Coppersmith",
        description="You will shape and polish kettles in a workshop of six.",
        datePosted="2026-04-29",
        employmentType="FULL_TIME",
        hiringOrganization=_SHOP,
        jobLocation=_PLACE,
        baseSalary=_a("MonetaryAmount", currency="EUR", value=_a("QuantitativeValue", value=42000, unitText="YEAR")),
    ),
    "Library system": _FEED | {"dataFeedElement": _identified("/libraries#system", _LIBRARIES)},
    "Live video": _VIDEO
    | {"publication": _a("BroadcastEvent", isLiveBroadcast=True, startDate=_NOON, endDate="2026-04-29T13:00:00+02:00")},
    "Local business": _with_page(
        "Store",
        "Kettle Works",
        address=_ADDRESS,
        geo=_GEO,
        openingHoursSpecification=_a(
            "OpeningHoursSpecification", dayOfWeek=SCHEMA + "Saturday", opens="09:00", closes="17:00"
        ),
    ),
    "Loyalty program": _SHOP
    | {
        "hasMemberProgram": _a(
            "MemberProgram",
            name="Kettle Club",
            description="Members pay less for every kettle.",
            hasTiers=_a("MemberProgramTier", name="Silver", hasTierBenefit=SCHEMA + "TierBenefitLoyaltyPrice"),
        )
    },
    "Math solver": _a(
        "MathSolver",
        name="Equation solver",
        url=f"{_SITE}/solver",
        usageInfo=f"{_SITE}/privacy",
        potentialAction=_a("SolveMathAction", target=_SITE + "/solver?q={math_expression_string}")
        | {"mathExpression-input": "required name=math_expression_string"},
    ),
    "Merchant listing": _PRODUCT
    | {
        "description": "A hammered kettle that holds two litres.",
        "brand": _a("Brand", name="Kettle Works"),
        "sku": "K-20",
        "offers": _OFFER | {"itemCondition": SCHEMA + "NewCondition"},
    },
    "Movie": _with_page("Movie", "The Last Kettle", director=_AUTHOR, dateCreated="2026-04-29"),
    "Organization": _SHOP | {"address": _ADDRESS},
    "Product certification": _ON_SALE
    | {
        "hasCertification": _a(
            "Certification",
            name="EPREL",
            issuedBy=_a("Organization", name="European_Commission"),
            certificationIdentification="704512",
        )
    },
    "Product snippet": _ON_SALE | {"aggregateRating": _RATING},
    "Product variants": _a(
        "ProductGroup",
        name="Enamel kettle",
        productGroupID="K-30",
        variesBy=SCHEMA + "color",
        hasVariant=[
            _with_page("Product", f"{color} enamel kettle", sku=f"K-30-{color[0]}", color=color, offers=_OFFER)
            for color in ("Red", "Blue")
        ],
    ),
    "Profile page": _a("ProfilePage", dateCreated=_NOON, mainEntity=_AUTHOR),
    "Pros and cons": _PRODUCT
    | {
        "review": _REVIEW
        | {"positiveNotes": _list({"name": "Boils quickly"}), "negativeNotes": _list({"name": "Needs polishing"})}
    },
    "Q&A page": _a(
        "QAPage",
        mainEntity=_a(
            "Question",
            name="How do I descale a kettle?",
            answerCount=1,
            acceptedAnswer=_a("Answer", text="Boil vinegar and water in it, then rinse it twice.", **_POST),
        ),
    ),
    "Recipe": _with_page(
        "Recipe",
        "Soda bread",
        author=_AUTHOR,
        totalTime="PT50M",
        recipeYield="1 loaf",
        recipeIngredient=["500 g flour", "400 ml buttermilk", "1 tsp baking soda"],
        recipeInstructions=[_a("HowToStep", text="Mix and shape."), _a("HowToStep", text="Bake for 40 minutes.")],
    ),
    "Return policy": _SHOP
    | {
        "hasMerchantReturnPolicy": _a(
            "MerchantReturnPolicy",
            applicableCountry="IE",
            returnPolicyCategory=SCHEMA + "MerchantReturnFiniteReturnWindow",
            merchantReturnDays=30,
            returnMethod=SCHEMA + "ReturnByMail",
            returnFees=SCHEMA + "FreeReturn",
        )
    },
    "Review snippet": _PRODUCT | {"review": _REVIEW},
    "Shipping details": _PRODUCT
    | {
        "offers": _OFFER
        | {
            "shippingDetails": _a(
                "OfferShippingDetails",
                **_SHIPPING,
                deliveryTime=_a("ShippingDeliveryTime", handlingTime=_days(0, 1), transitTime=_days(1, 3)),
            )
        }
    },
    "Shipping policy": _SHOP
    | {
        "hasShippingService": _a(
            "ShippingService",
            name="Standard delivery",
            shippingConditions=_a(
                "ShippingConditions", **_SHIPPING, transitTime=_a("ServicePeriod", duration=_days(1, 3))
            ),
        )
    },
    "Software app": _a(
        "SoftwareApplication",
        name="Tea Timer",
        operatingSystem="Android",
        applicationCategory="LifestyleApplication",
        offers=_a("Offer", price="1.99", priceCurrency="EUR"),
        aggregateRating=_RATING,
    ),
    "Speakable": _a(
        "WebPage", name="Why copper boils faster", speakable=_a("SpeakableSpecification", cssSelector=".summary")
    ),
    "Unit price": _with_page(
        "Product",
        "Green tea",
        offers=_a(
            "Offer",
            priceSpecification=_a(
                "UnitPriceSpecification",
                price="12.00",
                priceCurrency="EUR",
                referenceQuantity=_a(
                    "QuantitativeValue",
                    value=250,
                    unitCode="GRM",
                    valueReference=_a("QuantitativeValue", value=100, unitCode="GRM"),
                ),
            ),
        ),
    ),
    "Vacation rental": _a(
        "VacationRental",
        name="Mill Cottage",
        identifier="cottage-7",
        image=[f"{_SITE}/cottage/{number}.jpg" for number in range(1, 9)],
        address=_ADDRESS,
        geo=_GEO,
        containsPlace=_a("Accommodation", occupancy=_a("QuantitativeValue", value=4)),
    ),
    "Video": _VIDEO | {"duration": "PT2M30S"},
    "Video clip": _VIDEO
    | {"hasPart": _a("Clip", name="Rinsing", startOffset=90, endOffset=120, url=f"{_SITE}/descaling?t=90")},
    "Video seeking": _VIDEO
    | {
        "potentialAction": _a("SeekToAction", target=_SITE + "/descaling?t={seek_to_second_number}")
        | {"startOffset-input": "required name=seek_to_second_number"}
    },
}
