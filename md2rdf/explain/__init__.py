"""Help with new markup: what a finding, a Schema.org term or a rich result means."""
