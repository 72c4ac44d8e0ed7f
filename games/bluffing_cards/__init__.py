"""Card and dice games with hidden hands, where the rules often invite a bluff."""
