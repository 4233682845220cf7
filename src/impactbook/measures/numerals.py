"""Syllables of a numeral as it is read aloud."""

# zero, one, two ... nineteen
_UNDER_TWENTY = (2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 3, 1, 2, 2, 2, 2, 3, 2, 2)
_SCALE_WORD = 2  # hundred, thousand, million, billion and trillion alike
_LONGEST_NUMBER = 15


def numeral_syllables(numeral: str, ordinal: bool = False) -> int:
    """For "42", "1,000", "0.25" ("zero point two five") or "2020" ("twenty twenty")."""
    whole, *decimals = numeral.split(".")
    count = _whole_syllables(whole) + sum(1 + _digit_by_digit(digits) for digits in decimals)
    twentieth = ordinal and whole[-1] == "0" and whole[-2:-1] > "1"
    return count + twentieth


def _whole_syllables(numeral: str) -> int:
    digits = numeral.replace(",", "")
    if digits[0] == "0" or len(digits) > _LONGEST_NUMBER:
        return _digit_by_digit(digits)
    number = int(digits)
    if "," not in numeral and (1100 <= number < 2000 or 2010 <= number < 2100):
        century, year = divmod(number, 100)
        return _cardinal(century) + (_cardinal(year) + (year < 10) if year else _SCALE_WORD)
    return _cardinal(number)


def _cardinal(number: int) -> int:
    if number < 20:
        return _UNDER_TWENTY[number]
    if number < 100:
        tens, rest = divmod(number, 10)
        count = 3 if tens == 7 else 2
    else:
        scale = 100 if number < 1000 else 1000 ** ((len(str(number)) - 1) // 3)
        multiple, rest = divmod(number, scale)
        count = _cardinal(multiple) + _SCALE_WORD
    return count + (_cardinal(rest) if rest else 0)


def _digit_by_digit(digits: str) -> int:
    return sum(_UNDER_TWENTY[int(digit)] for digit in digits)
