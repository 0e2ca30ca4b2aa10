// The grammar from which random scenes are generated. To generate a new scene key, add a rule to
// grammar.c.
#ifndef QH_TESTS_SCENE_GENERATOR_GRAMMAR_H
#define QH_TESTS_SCENE_GENERATOR_GRAMMAR_H

/// A template is YAML text in which these forms are replaced:
///
///   $symbol    one rule of that symbol, selected in proportion to `weight`
///   ?symbol    each rule of that symbol with a probability of `weight` percent, after ", "
///   <min:max>  a number: an integer, a multiple of 0.5, or one with two decimals
///   <min..max> an integer
///   ^          a hexadecimal digit
///   %          the directory of the project's goldens, which holds its own fonts
typedef struct grammar_rule {
    const char *symbol;
    unsigned weight;
    const char *template;
} grammar_rule;

/// The start symbol is `scene`. A rule whose `symbol` is NULL ends the array.
extern const grammar_rule scene_grammar[];

#endif
