"""For each feature a thing that is ready for it, and ways to spoil each."""

from copy import deepcopy

import md2rdf
from tests.support import BASE, script

SITE = "https://shop.test-site.net"
IMAGE = f"{SITE}/a.jpg"
WHEN = "2026-04-29T08:00:00+02:00"


def a(kind, **properties):
    return {"@type": kind, **properties}


def with_id(fragment, thing):
    return {"@id": f"{SITE}/#{fragment}", **thing}


def listed(kind, *entries):
    return a(kind, itemListElement=[a("ListItem", position=n, **entry) for n, entry in enumerate(entries, 1)])


def shown(kind, count, **properties):
    things = [a(kind, name=f"Number {n}", url=f"{SITE}/{n}", **properties) for n in range(count)]
    return listed("ItemList", *({"item": thing} for thing in things))


def days(least, most):
    return a("QuantitativeValue", minValue=least, maxValue=most, unitCode="DAY")


def edited(thing, edits):
    """A copy with new values at paths such as `offers.price` or `review.0.author`. None removes one."""
    thing = deepcopy(thing)
    for path, value in edits.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        holder = thing
        for step in steps:
            holder = holder[step]
        if value is None:
            del holder[last]
        else:
            holder[last] = deepcopy(value)
    return thing


def validated(page, base=BASE):
    return md2rdf.validate(md2rdf.extract(page if isinstance(page, str) else script(page), base), "rich-results")


def features(page, base=BASE):
    return {feature.name: feature for feature in validated(page, base).features}


AUTHOR = a("Person", name="The baker")
MAKER = a("Organization", name="The pottery")
ADDRESS = a("PostalAddress", streetAddress="1 Quay", addressLocality="Hull", addressCountry="GB")
OFFER = a("Offer", price="12.50", priceCurrency="EUR")
RATING = a("AggregateRating", ratingValue=4.5, ratingCount=12)
REVIEW = a("Review", author=AUTHOR, reviewRating=a("Rating", ratingValue=4))
PRODUCT = a("Product", name="Clay pot", image=IMAGE, offers=OFFER)
VIDEO = a("VideoObject", name="Tides", thumbnailUrl=IMAGE, uploadDate=WHEN)
COST = a("MonetaryAmount", value=3, currency="EUR")
REGION = a("DefinedRegion", addressCountry="DE")
RETURNS = a(
    "MerchantReturnPolicy",
    applicableCountry="DE",
    returnPolicyCategory="MerchantReturnFiniteReturnWindow",
    merchantReturnDays=30,
)
DETAILS = a(
    "OfferShippingDetails",
    shippingRate=COST,
    shippingDestination=REGION,
    deliveryTime=a("ShippingDeliveryTime", transitTime=days(1, 3)),
)
PORTION = a("QuantitativeValue", value=200, unitCode="MLT")
EDITION = a(
    "Book",
    bookFormat="EBook",
    inLanguage="en",
    isbn="9780306406157",
    potentialAction=a(
        "ReadAction",
        target=a("EntryPoint", urlTemplate=f"{SITE}/buy", actionPlatform="https://schema.org/IOSPlatform"),
        expectsAcceptanceOf=OFFER | {"category": "purchase", "eligibleRegion": a("Country", name="DE")},
    ),
)
LIBRARIES = a(
    "LibrarySystem",
    name="County libraries",
    url=SITE,
    additionalProperty=a("PropertyValue", name="librarytype", value="public"),
    member=with_id("branch", a("Library", name="Quay branch", location=ADDRESS)),
)

READY = {
    "3D model": PRODUCT | {"subjectOf": a("3DModel", encoding=a("MediaObject", contentUrl=f"{SITE}/pot.glb"))},
    "Aggregate rating": a("Book", name="Tides", aggregateRating=RATING),
    "Article": a("NewsArticle", headline="Frost", datePublished=WHEN, author=AUTHOR),
    "Book actions": with_id(
        "work", a("Book", name="Tides", url=SITE, author=AUTHOR, workExample=with_id("edition", EDITION))
    ),
    "Breadcrumb": listed("BreadcrumbList", {"name": "Home", "item": SITE}, {"name": "Pots"}),
    "Carousel": listed("ItemList", {"url": f"{SITE}/1"}, {"url": f"{SITE}/2"}),
    "Carousel (beta)": shown("Hotel", 3, image=IMAGE),
    "Course list": shown("Course", 3, description="Throwing and glazing."),
    "Dataset": a("Dataset", name="Tides", description="The height of each high and low tide at the quay, since 1990."),
    "Discussion forum": a(
        "DiscussionForumPosting",
        author=AUTHOR,
        datePublished=WHEN,
        text="Rye?",
        comment=a("Comment", author=AUTHOR, datePublished=WHEN, text="Yes."),
    ),
    "Education Q&A": a(
        "Quiz", hasPart=a("Question", eduQuestionType="Flashcard", text="2 + 2", acceptedAnswer=a("Answer", text="4"))
    ),
    "Employer rating": a("EmployerAggregateRating", itemReviewed=MAKER, ratingValue=4, ratingCount=9),
    "Event": a("MusicEvent", name="Shanties", startDate=WHEN, location=a("Place", name="The hall", address=ADDRESS)),
    "Fact check": a(
        "ClaimReview", claimReviewed="Pots float", url=SITE, reviewRating=a("Rating", alternateName="Half true")
    ),
    "Image metadata": a("ImageObject", contentUrl=IMAGE, license=f"{SITE}/licence"),
    "Job posting": a(
        "JobPosting",
        title="Baker",
        description="Early shifts at the ovens.",
        datePosted="2026-04-29",
        hiringOrganization=MAKER,
        jobLocation=a("Place", address=ADDRESS),
    ),
    "Library system": a("DataFeed", dateModified=WHEN, dataFeedElement=with_id("county", LIBRARIES)),
    "Live video": VIDEO | {"publication": a("BroadcastEvent", isLiveBroadcast=True, startDate=WHEN, endDate=WHEN)},
    "Local business": a("Bakery", name="The oven", address=ADDRESS),
    "Loyalty program": MAKER
    | {
        "hasMemberProgram": a(
            "MemberProgram",
            name="Friends",
            description="Lower prices.",
            hasTiers=a("MemberProgramTier", name="Gold", hasTierBenefit="TierBenefitLoyaltyPrice"),
        )
    },
    "Math solver": a(
        ["MathSolver", "LearningResource"],
        url=SITE,
        usageInfo=f"{SITE}/privacy",
        learningResourceType="Math Solver",
        potentialAction=a("SolveMathAction", target=SITE + "/?q={sum}") | {"mathExpression-input": "required name=sum"},
    ),
    "Merchant listing": PRODUCT,
    "Movie": a("Movie", name="Tides", image=IMAGE),
    "Organization": a("OnlineStore", name="The pottery", logo=a("ImageObject", url=IMAGE)),
    "Product certification": PRODUCT
    | {
        "hasCertification": a(
            "Certification", name="EPREL", issuedBy=a("Organization", name="EC"), certificationIdentification="53"
        )
    },
    "Product snippet": a("Product", name="Clay pot", offers=OFFER, image=IMAGE),
    "Product variants": a("ProductGroup", name="Pots", productGroupID="P1", hasVariant=[PRODUCT]),
    "Profile page": a("ProfilePage", mainEntity=AUTHOR),
    "Pros and cons": a(
        "Product",
        name="Clay pot",
        review=REVIEW | {"positiveNotes": listed("ItemList", {"name": "Light"}, {"name": "Cheap"})},
    ),
    "Q&A page": a(
        "QAPage", mainEntity=a("Question", name="Rye?", answerCount=1, acceptedAnswer=a("Answer", text="Ja"))
    ),
    "Recipe": a("Recipe", name="Flatbread", image=IMAGE, recipeInstructions=[a("HowToStep", text="Knead.")]),
    "Return policy": MAKER | {"hasMerchantReturnPolicy": RETURNS},
    "Review snippet": a("Book", name="Tides", review=REVIEW),
    "Shipping details": PRODUCT | {"offers": OFFER | {"shippingDetails": DETAILS}},
    "Shipping policy": MAKER
    | {
        "hasShippingService": a(
            "ShippingService", shippingConditions=a("ShippingConditions", shippingDestination=REGION, shippingRate=COST)
        )
    },
    "Software app": a("WebApplication", name="Tides", offers=a("Offer", price=0), aggregateRating=RATING),
    "Speakable": a("WebPage", speakable=a("SpeakableSpecification", cssSelector=".summary")),
    "Unit price": PRODUCT
    | {"offers": OFFER | {"priceSpecification": a("UnitPriceSpecification", price=3, referenceQuantity=PORTION)}},
    "Vacation rental": a(
        "VacationRental",
        name="The boathouse",
        identifier="B1",
        image=[f"{SITE}/{n}.jpg" for n in range(8)],
        latitude="53.74120",
        longitude=-0.33125,
        containsPlace=a("Accommodation", occupancy=a("QuantitativeValue", value=4)),
    ),
    "Video": VIDEO,
    "Video clip": VIDEO | {"hasPart": a("Clip", name="Ebb", startOffset=0, url=f"{SITE}/?t=0")},
    "Video seeking": VIDEO
    | {
        "potentialAction": a("SeekToAction", target=SITE + "/?t={seek_to_second_number}")
        | {"startOffset-input": "required name=seek_to_second_number"}
    },
}

ACTIVE = a("UnitPriceSpecification", price=9, priceCurrency="EUR")
REMOTE = {"jobLocation": None, "applicantLocationRequirements": a("Country", name="GB")}

# The feature, the edits, and words of the one thing that is then lacking.
NOT_READY = [
    ("3D model", {"subjectOf.encoding.contentUrl": f"{SITE}/pot.obj"}, "contentUrl as the address of a .gltf"),
    ("Aggregate rating", {"aggregateRating.ratingValue": 5.1}, "ratingValue of at most 5"),
    ("Aggregate rating", {"aggregateRating.ratingValue": "0"}, "ratingValue of at least 1"),
    ("Aggregate rating", {"aggregateRating.ratingValue": "4,5"}, "ratingValue as a number"),
    ("Aggregate rating", {"aggregateRating.ratingValue": "120%"}, "ratingValue within its own scale"),
    ("Aggregate rating", {"aggregateRating.ratingValue": "11 / 10"}, "ratingValue within its own scale"),
    ("Aggregate rating", {"aggregateRating.ratingValue": "1/0"}, "ratingValue within its own scale"),
    ("Aggregate rating", {"aggregateRating.ratingValue": [4, 5]}, "just one ratingValue"),
    ("Aggregate rating", {"aggregateRating.bestRating": "4"}, "ratingValue no higher than bestRating"),
    ("Aggregate rating", {"aggregateRating.worstRating": 4.6}, "ratingValue no lower than worstRating"),
    ("Aggregate rating", {"aggregateRating.ratingCount": 0}, "ratingCount as a whole number above zero"),
    ("Aggregate rating", {"aggregateRating.ratingCount": "(12)"}, "ratingCount as a whole number above zero"),
    ("Aggregate rating", {"aggregateRating.ratingCount": None}, "ratingCount or reviewCount on AggregateRating"),
    ("Aggregate rating", {"aggregateRating.@type": "Rating"}, "the type AggregateRating on Rating"),
    ("Aggregate rating", {"aggregateRating": [RATING, RATING]}, "just one aggregateRating on Book"),
    ("Aggregate rating", {"@type": "Article"}, "a type that Google shows stars for"),
    ("Aggregate rating", {"@type": "Store", "url": "https://example.org/"}, "a site other than its own"),
    ("Aggregate rating", {"name": " "}, "name on Book"),
    ("Book actions", {"workExample.isbn": "0306406152"}, "isbn as an ISBN-13"),
    ("Book actions", {"workExample.@id": None}, "an @id on Book"),
    ("Book actions", {"workExample.potentialAction.expectsAcceptanceOf.price": None}, "price on Offer"),
    ("Breadcrumb", {"itemListElement.0.item": None}, "item, which only the last entry may leave out"),
    ("Breadcrumb", {"itemListElement.0.position": 3}, "item, which only the last entry may leave out"),
    ("Breadcrumb", {"itemListElement.0.item": "Home"}, "item as the page's address"),
    ("Breadcrumb", {"itemListElement.0.item": a("WebPage", url=SITE)}, "item as the page's address"),
    ("Breadcrumb", {"itemListElement.0.position": 0}, "position as a whole number, counted from 1"),
    ("Breadcrumb", {"itemListElement.1.position": "1"}, "a position that no other entry has"),
    ("Breadcrumb", {"itemListElement.1.name": None}, "name or item.name on ListItem"),
    ("Breadcrumb", {"itemListElement": []}, "itemListElement on BreadcrumbList"),
    ("Carousel", {"itemListElement.1.url": f"{SITE}/1"}, "a url that no other entry has"),
    ("Carousel", {"itemListElement.1.url": "https://other-site.net/2"}, "a url on the same site"),
    ("Carousel", {"itemListElement.1": None}, "two or more entries"),
    (
        "Carousel",
        shown("Recipe", 2, image=IMAGE) | {"itemListElement.1.item.@type": "Movie"},
        "items that are all of one type",
    ),
    ("Carousel (beta)", {"itemListElement.2": None}, "three or more entries"),
    ("Carousel (beta)", {"itemListElement.2.item.image": None}, "image on Hotel"),
    ("Course list", {"itemListElement.2": None}, "three or more courses"),
    ("Dataset", {"description": "Tides."}, "a description of 50 to 5,000 characters"),
    ("Dataset", {"distribution": a("DataDownload", encodingFormat="CSV")}, "contentUrl on DataDownload"),
    ("Discussion forum", {"text": None}, "text or image or video on DiscussionForumPosting"),
    ("Discussion forum", {"comment.comment": a("Comment", author=AUTHOR, text="No.")}, "datePublished on Comment"),
    ("Education Q&A", {"hasPart.eduQuestionType": "Multiple choice"}, "eduQuestionType as Flashcard"),
    ("Employer rating", {"itemReviewed": AUTHOR}, "itemReviewed as an Organization"),
    ("Event", {"location": a("VirtualLocation", url=SITE)}, "only online does not qualify"),
    ("Event", {"location": "The hall"}, "location as a Place"),
    ("Event", {"location.address": a("PostalAddress", streetAddress="")}, "address as a PostalAddress that says where"),
    ("Event", {"startDate": "2026"}, "startDate as an ISO 8601 date"),
    ("Event", {"startDate": "2026-02-30"}, "a usable startDate"),
    ("Event", {"previousStartDate": WHEN}, "eventStatus EventRescheduled"),
    ("Fact check", {"reviewRating.alternateName": None}, "alternateName or name on Rating"),
    ("Image metadata", {"license": None}, "creator or creditText or copyrightNotice or license"),
    ("Job posting", {"description": "Baker"}, "description that says more than the title"),
    ("Job posting", {"jobLocation.address.addressCountry": None}, "address.addressCountry on Place"),
    ("Job posting", REMOTE, "jobLocationType TELECOMMUTE"),
    ("Job posting", {"experienceInPlaceOfEducation": True, "educationRequirements": "None"}, "experienceRequirements"),
    ("Library system", {"dataFeedElement.additionalProperty.value": "lending"}, "value as public, academic"),
    ("Live video", {"publication.endDate": None}, "endDate on BroadcastEvent"),
    ("Local business", {"address": ""}, "address on Bakery"),
    ("Loyalty program", {"hasMemberProgram.hasTiers.hasTierBenefit": "TierBenefitLoyaltyReturns"}, "hasTierBenefit as"),
    ("Math solver", {"potentialAction.target": SITE}, "target with a placeholder"),
    ("Merchant listing", {"offers.price": "0.00"}, "a price above zero on Offer"),
    ("Merchant listing", {"offers.price": -1}, "price as a plain number"),
    ("Merchant listing", {"offers.price": "€12"}, "price as a plain number"),
    ("Merchant listing", {"offers.price": [12, 14]}, "just one price"),
    ("Merchant listing", {"offers.priceCurrency": "€"}, "priceCurrency as a three-letter"),
    ("Merchant listing", {"offers.priceCurrency": "EUX"}, "a usable priceCurrency"),
    ("Merchant listing", {"offers": a("Offer", priceSpecification=ACTIVE | {"price": 0})}, "a price above zero"),
    (
        "Merchant listing",
        {"offers": a("Offer", priceSpecification=ACTIVE | {"priceType": "StrikethroughPrice"})},
        "price or priceSpecification.price on Offer",
    ),
    ("Merchant listing", {"image": "data:image/gif;base64,R0lG"}, "image as an image's web address"),
    ("Merchant listing", {"image": a("ImageObject", caption="A pot")}, "image as an image's web address"),
    ("Merchant listing", {"image": {"@id": f"{SITE}/#picture"}}, "image as an image's web address"),
    ("Merchant listing", {"name": "{{ product.title }}"}, "a usable name on Product"),
    ("Movie", {"image": None}, "image on Movie"),
    ("Product certification", {"hasCertification.certificationIdentification": None}, "or certificationRating"),
    ("Product certification", {"hasCertification.name": "Fair trade"}, "name as EPREL"),
    ("Product snippet", {"offers": None}, "review or aggregateRating or offers on Product"),
    ("Product snippet", {"offers": "12.50"}, "offers as a nested"),
    ("Product snippet", {"offers": a("AggregateOffer", lowPrice=1)}, "priceCurrency on AggregateOffer"),
    ("Product snippet", {"offers": {"priceCurrency": "EUR"}}, "price on the value of offers"),
    ("Product snippet", {"offers": None, "aggregateRating": RATING | {"ratingCount": 0}}, "above zero"),
    ("Product variants", {"productGroupID": None}, "productGroupID, or inProductGroupWithID"),
    ("Product variants", {"hasVariant.0.inProductGroupWithID": "P2"}, "the productGroupID that its variants give"),
    ("Profile page", {"mainEntity.name": None}, "name or alternateName on Person"),
    ("Profile page", {"mainEntity.@type": "Book"}, "mainEntity as a Person or an Organization"),
    ("Pros and cons", {"review.positiveNotes.itemListElement.1": None}, "two or more ListItems"),
    ("Q&A page", {"mainEntity.acceptedAnswer": None}, "acceptedAnswer or suggestedAnswer on Question"),
    ("Q&A page", {"mainEntity": None}, "exactly one Question as mainEntity"),
    ("Recipe", {"nutrition": {"calories": "90 kcal"}}, "recipeYield, because calories are given on Recipe"),
    ("Recipe", {"recipeInstructions": a("HowToSection", name="Dough", itemListElement=a("HowToStep"))}, "text or"),
    ("Return policy", {"hasMerchantReturnPolicy.merchantReturnDays": None}, "merchantReturnDays"),
    ("Return policy", {"hasMerchantReturnPolicy.applicableCountry": "UK"}, "applicableCountry as a two-letter"),
    ("Return policy", {"hasMerchantReturnPolicy.returnFees": "ReturnShippingFees"}, "returnShippingFeesAmount"),
    ("Review snippet", {"review.author": "The baker"}, "author as a Person or an Organization"),
    ("Review snippet", {"review.author.name": "b" * 100}, "name shorter than 100 characters"),
    ("Review snippet", {"review.reviewRating": None}, "reviewRating on Review"),
    ("Review snippet", {"review": [REVIEW, REVIEW]}, "aggregateRating, because it has several reviews"),
    ("Shipping details", {"offers.shippingDetails.shippingRate.currency": "USD"}, "the currency of its offer"),
    ("Shipping details", {"offers.shippingDetails.deliveryTime.transitTime": days(4, 3)}, "minValue no higher"),
    ("Shipping details", {"offers.shippingDetails.deliveryTime.transitTime.unitCode": "WEE"}, "unitCode as DAY or d"),
    ("Shipping policy", {"hasShippingService.shippingConditions.shippingRate.maxValue": 9}, "either value or maxValue"),
    ("Software app", {"offers.price": None}, "offers.price on WebApplication"),
    ("Software app", {"aggregateRating.ratingValue": 9}, "ratingValue of at most 5"),
    ("Speakable", {"speakable.xpath": "/html/head/title"}, "either cssSelector or xpath"),
    ("Unit price", {"offers.priceSpecification.referenceQuantity.unitCode": None}, "unitCode on QuantitativeValue"),
    ("Vacation rental", {"image.7": None}, "eight or more images"),
    ("Vacation rental", {"latitude": 53.74}, "to at least 5 decimal places"),
    ("Video", {"uploadDate": "last week"}, "uploadDate as an ISO 8601 date"),
    ("Video", {"thumbnailUrl": ""}, "thumbnailUrl on VideoObject"),
    ("Video clip", {"hasPart.startOffset": "0:30"}, "startOffset as a plain number"),
    ("Video seeking", {"potentialAction.target": f"{SITE}/?t=30"}, "target with {seek_to_second_number}"),
]

STILL_READY = [
    ("Aggregate rating", {"aggregateRating.ratingValue": "60%"}),
    ("Aggregate rating", {"aggregateRating.ratingValue": "6 / 10"}),
    ("Aggregate rating", {"aggregateRating.ratingValue": 88, "aggregateRating.bestRating": "100"}),
    ("Aggregate rating", {"aggregateRating.ratingValue": 0, "aggregateRating.worstRating": 0}),
    ("Aggregate rating", {"aggregateRating.reviewCount": 0}),
    ("Aggregate rating", {"aggregateRating.@type": None}),
    ("Aggregate rating", {"@type": "Audiobook"}),
    ("Article", {"datePublished": "2026-04-29"}),
    ("Breadcrumb", {"itemListElement": READY["Breadcrumb"]["itemListElement"][::-1]}),
    ("Breadcrumb", {"itemListElement": {"@list": READY["Breadcrumb"]["itemListElement"]}}),
    ("Breadcrumb", {"itemListElement.0.name": None, "itemListElement.0.item": {"@id": "/", "name": "Home"}}),
    ("Carousel", shown("Restaurant", 2, image=IMAGE)),
    ("Discussion forum", {"text": None, "url": f"{SITE}/thread"}),
    ("Event", {"location": [a("VirtualLocation", url=SITE), a("Place", address="1 Quay, Hull")]}),
    ("Job posting", REMOTE | {"jobLocationType": "TELECOMMUTE"}),
    ("Merchant listing", {"offers": a("Offer", priceSpecification=ACTIVE)}),
    ("Merchant listing", {"offers.price": 1e3}),
    ("Merchant listing", {"offers.priceSpecification": ACTIVE | {"price": 0}}),
    ("Merchant listing", {"offers.hasMerchantReturnPolicy": {"@id": f"{SITE}/returns#policy"}}),
    ("Merchant listing", {"offers.shippingDetails": {"hasShippingService": {"@id": f"{SITE}/shipping#policy"}}}),
    ("Merchant listing", {"image": with_id("picture", a("ImageObject", contentUrl="img/a.jpg"))}),
    ("Merchant listing", {"image": None, "isVariantOf": a("ProductGroup", name="P", productGroupID="1", image=IMAGE)}),
    ("Product snippet", {"offers": a("AggregateOffer", lowPrice=0, priceCurrency="EUR")}),
    ("Product variants", {"productGroupID": None, "hasVariant.0.inProductGroupWithID": "P1"}),
    ("Return policy", {"hasMerchantReturnPolicy": a("MerchantReturnPolicy", merchantReturnLink=f"{SITE}/returns")}),
    ("Review snippet", {"review": [REVIEW, REVIEW], "aggregateRating": RATING}),
    ("Vacation rental", {"latitude": None, "geo": a("GeoCoordinates", latitude=53.74121)}),
]

# The feature, the edits, and the property that Google would leave out or misread.
DOUBTFUL = [
    ("Article", {"datePublished": "2026-04-29T08:00:00"}, "datePublished"),
    ("Breadcrumb", {"itemListElement.0.position": 2, "itemListElement.1.position": 3}, "position"),
    ("Event", {"eventStatus": "EventMovedOnline"}, "eventStatus"),
    ("Job posting", {"employmentType": ["FULL_TIME", "Seasonal"]}, "employmentType"),
    ("Job posting", {"baseSalary": {"value": a("QuantitativeValue", value=9, unitText="hour")}}, "unitText"),
    ("Local business", {"geo": a("GeoCoordinates", latitude=53.7, longitude=-0.33125)}, "latitude"),
    ("Merchant listing", {"sku": "P 1"}, "sku"),
    ("Merchant listing", {"offers.availability": ["InStock", "SoldOut"]}, "availability"),
    ("Merchant listing", {"offers.itemCondition": "https://schema.org/DamagedCondition"}, "itemCondition"),
    ("Organization", {"logo.width": 600, "logo.height": 60}, "height"),
    ("Product variants", {"variesBy": "https://schema.org/weight"}, "variesBy"),
    ("Software app", {"applicationCategory": "Game"}, "applicationCategory"),
    ("Video", {"uploadDate": "2026-04-29"}, "uploadDate"),
    ("Video", {"regionsAllowed": "GB,IE"}, "regionsAllowed"),
]
