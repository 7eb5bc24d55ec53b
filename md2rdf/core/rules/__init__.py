"""The rules that reading a page reports, which several readers share. The validator's are in validation/rules/."""
