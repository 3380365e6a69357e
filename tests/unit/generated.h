// tests/unit/generated.h: seeded modules with calls, branches and regions, in generic form.
//
// Every compute op that could be the bug has a name of its own: "test.op0", "test.op1" and so on.
#ifndef WH_TESTS_UNIT_GENERATED_H
#define WH_TESTS_UNIT_GENERATED_H

#include "base/text.h"

#define TENSOR "tensor<4x6xf16>"

typedef struct {
  uint64_t state;
  wh_buffer_t text;
  size_t values;         // How many have been named.
  size_t ops;            // How many "test.op" there are.
  wh_indices_t visible;  // The tensors in scope.
} generator_t;

static size_t draw(generator_t *generator, size_t bound) {
  generator->state = generator->state * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(generator->state >> 33) % bound;
}

static size_t pick(generator_t *generator) {
  return generator->visible.items[draw(generator, generator->visible.count)];
}

static void generate_ops(generator_t *generator, size_t count, size_t depth, size_t callee);

static void generate_branch(generator_t *generator, size_t depth) {
  size_t visible = generator->visible.count;
  generate_ops(generator, 1 + draw(generator, 4), depth + 1, 0);
  wh_buffer_format(&generator->text, "\"scf.yield\"(%%%zu) : (" TENSOR ") -> ()\n",
                   generator->visible.items[generator->visible.count - 1]);
  generator->visible.count = visible;
}

// Calls function number `callee` once, unless that is zero.
static void generate_ops(generator_t *generator, size_t count, size_t depth, size_t callee) {
  wh_buffer_t *text = &generator->text;
  for (size_t i = 0; i < count; i++) {
    size_t a = pick(generator);
    size_t b = pick(generator);
    size_t kind = draw(generator, 10);
    size_t result = generator->values++;
    wh_buffer_format(text, "%%%zu = ", result);
    if (callee && i == count / 2) {
      wh_buffer_format(text, "\"func.call\"(%%c, %%%zu) <{callee = @f%zu}> : (i1, " TENSOR ")", a,
                       callee);
    } else if (kind == 0 && depth < 2) {
      wh_buffer_add(text, "\"scf.if\"(%c) ({\n");
      generate_branch(generator, depth);
      wh_buffer_add(text, "}, {\n");
      generate_branch(generator, depth);
      wh_buffer_add(text, "}) : (i1)");
    } else if (kind == 1) {
      wh_buffer_add(text, "\"arith.constant\"() <{value = dense<2.0> : " TENSOR "}> : ()");
    } else if (kind == 2) {
      wh_buffer_format(text, "\"arith.addf\"(%%%zu, %%%zu) : (" TENSOR ", " TENSOR ")", a, b);
    } else {
      wh_buffer_format(text, "\"test.op%zu\"(%%%zu, %%%zu) : (" TENSOR ", " TENSOR ")",
                       generator->ops++, a, b);
    }
    wh_buffer_add(text, " -> " TENSOR "\n");
    WH_PUSH(text->arena, generator->visible, result);
  }
}

static generator_t generate_module(wh_arena_t *arena, uint64_t seed) {
  generator_t generator = {seed, {.arena = arena}};
  wh_buffer_t *text = &generator.text;
  wh_buffer_add(text, "\"builtin.module\"() ({\n");
  for (size_t f = 0, functions = 1 + draw(&generator, 3); f < functions; f++) {
    generator.visible.count = 0;
    WH_PUSH(arena, generator.visible, generator.values++);
    wh_buffer_format(text,
                     "\"func.func\"() <{function_type = (i1, " TENSOR ") -> " TENSOR
                     ", sym_name = \"f%zu\"%s}> ({\n"
                     "^bb0(%%c: i1, %%%zu: " TENSOR "):\n",
                     f, f ? ", sym_visibility = \"private\"" : "", generator.visible.items[0]);
    generate_ops(&generator, 8 + draw(&generator, 24), 0, (f + 1) % functions);
    wh_buffer_format(text, "\"func.return\"(%%%zu) : (" TENSOR ") -> ()\n}) : () -> ()\n",
                     generator.visible.items[generator.visible.count - 1]);
  }
  wh_buffer_add(text, "}) : () -> ()\n");
  return generator;
}

#endif
