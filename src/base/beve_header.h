// The byte that starts a BEVE value: three bits of type, two of family, and three of width.
#pragma once

enum {
    BEVE_TYPE_MASK = 7,
    BEVE_FAMILY_SHIFT = 3,
    BEVE_FAMILY_MASK = 3,
    BEVE_WIDTH_SHIFT = 5,
};

enum {
    BEVE_NULL = 0,
    BEVE_NUMBER = 1,
    BEVE_STRING = 2,
    BEVE_OBJECT = 3,
    BEVE_TYPED_ARRAY = 4,
    BEVE_GENERIC_ARRAY = 5,
    BEVE_EXTENSION = 6,
};

/// Families of numbers, and of the keys of objects, for which 0 means strings.
enum {
    BEVE_FLOAT = 0,
    BEVE_SIGNED = 1,
    BEVE_UNSIGNED = 2,
};

/// A width is the logarithm of a number of bytes; but the narrowest float is a bfloat16, which takes two.
enum {
    BEVE_8_BITS,
    BEVE_16_BITS,
    BEVE_32_BITS,
    BEVE_64_BITS,
    BEVE_128_BITS,
};

/// Whole headers.
enum {
    BEVE_FALSE = 0x08,
    BEVE_TRUE = 0x18,
    BEVE_BOOLEAN_ARRAY = 0x1C,
    BEVE_STRING_ARRAY = 0x3C,
    BEVE_DELIMITER = 0x06,
    BEVE_VARIANT = 0x0E,
    BEVE_MATRIX = 0x16,
    BEVE_COMPLEX = 0x1E,
};

/// The two lowest bits of a size are its own width.
enum {
    BEVE_SIZE_SHIFT = 2,
    BEVE_SIZE_WIDTH_MASK = 3,
};
