/* Prints a random compute shader whose results are fully defined: usage: generate SEED.
 *
 * Each invocation writes only its own slots. Shared memory is written between two barriers and read
 * outside them, and atomics commute. The first line holds the settings for `compare`. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define VARIABLES 5
#define FUNCTIONS 2
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

/* What a statement may do where it stands. */
typedef struct scope {
    int depth;
    int loops;
    int functions;  /* that it may call */
    bool together;  /* every running invocation of the group comes here */
    bool may_leave; /* the innermost loop has no barrier, so it may break or continue */
    bool in_main;
} scope;

static uint64_t state;
static bool uses_groups;
static bool may_return;

static uint32_t pick(uint32_t choices) {
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return choices > 0 ? (uint32_t)(state >> 33) % choices : 0;
}

#define ONE_OF(...) ((const char *[]){__VA_ARGS__}[pick(COUNT_OF(((const char *[]){__VA_ARGS__})))])

static void write_pattern(const char *pattern, scope where);

static const char *uniform_pattern(scope where) {
    return where.depth <= 0 ? ONE_OF("n", "m", "#k", "#p", "gl_NumWorkGroups.x")
                            : ONE_OF("(#u + #u)", "(#u * #k)", "(#u ^ #u)", "#u", "#u");
}

/* These follow from the ids alone, which is what the compiler makes assumptions about. */
static const char *linear_pattern(scope where) {
    if (where.depth <= 0) {
        return ONE_OF("id", "id", "gl_GlobalInvocationID.x", "gl_GlobalInvocationID.y", "lid",
                      "gl_LocalInvocationID.x", "gl_WorkGroupID.x");
    }
    return ONE_OF("#l", "(#l + #u)", "(#l - #u)", "(#u - #l)", "(#l * #k)", "(#l + #l)",
                  "min(#l, #u)", "max(#u, #l)", "uint(clamp(int(#l) - int(#k), 0, int(#u & 255u)))",
                  "(#l / (#u % 99u + 1u))", "(#l % (#u % 99u + 1u))", "(#l % #p)", "(#l / #p)",
                  "uint(int(#l - #u) / int(#p))", "uint(int(#l - #u) >> 4)", "(#l < #u ? #l : #l)");
}

static const char *value_pattern(scope where) {
    if (where.depth <= 0) {
        return where.loops > 0 && pick(3) == 0 ? "#i" : ONE_OF("#v", "#v", "#v", "#l", "#u", "#r");
    }
    if (uses_groups && pick(12) == 0) {
        return ONE_OF("tile[#e % SIZE]", "tile[(lid + #k) % SIZE]", "tile[#u % SIZE]");
    }
    if (where.functions > 0 && pick(16) == 0) {
        return "#f(#e, #e)";
    }
    return ONE_OF("#e", "#l", "(#e + #e)", "(#e - #e)", "(#e * #e)", "(#e ^ #e)", "(#e & #e)",
                  "(#e | #e)", "(#e << (#e & 31u))", "(#e >> (#e & 31u))", "(#e / (#e | 1u))",
                  "(#e % (#e | 1u))", "uint(int(#e) >> (#e & 31u))", "min(#e, #e)",
                  "uint(int(#e) / int(#e % 99u + 1u))", "uint(max(int(#e), int(#e)))",
                  "(#c ? #e : #e)", "uint(bitCount(#e))", "data[#l & 0xffffu]", "data[#e % 999u]",
                  "data[min(#l, 9999u)]", "data[id + #u % 999u]", "slots[#e % 4u]");
}

static const char *condition_pattern(scope where) {
    if (where.depth > 0 && pick(4) == 0) {
        return ONE_OF("(#c && #c)", "(#c || #c)", "!#c");
    }
    return ONE_OF("((#e & 1u) == 0u)", "(#e % 3u == 0u)", "(#e < #e)", "(int(#e) >= int(#e))",
                  "(#l < #u)", "(#u < #l)", "(#l == #u)", "(int(#l) <= int(#u))", "(#u < #u)");
}

/* A loop's counter is named for its depth. Both kinds go round a few times at most. */
static const char *group_statement(void) {
    return ONE_OF("{ uint t = #e; barrier(); LIVE tile[lid] = t; barrier(); }\n",
                  "{ uint t = #e; barrier(); LIVE tile[SIZE - 1u - lid] += t; barrier(); }\n",
                  "for (uint #n = 0u; #n < #u % 3u + 1u; #n++) {\n#G}\n",
                  "for (uint #n = tile[0] % 3u; #n < 3u; #n++) {\n#G}\n",
                  "if (#u % 3u != 0u) {\n#T} else {\n#T}\n",
                  "if ((tile[#u % SIZE] & 1u) == 0u) {\n#T}\n");
}

static const char *statement_pattern(scope where) {
    if (where.together && uses_groups && where.depth > 0 && pick(2) == 0) {
        return group_statement();
    }
    if (where.together && where.loops > 0 && pick(4) == 0) {
        return ONE_OF("if ((#u + #i) % 3u == 0u) break;\n",
                      "if ((#u ^ #i) % 2u == 0u) continue;\n");
    }
    if (where.may_leave && pick(4) == 0) {
        return ONE_OF("if (#c) break;\n", "if (#c) continue;\n", "if (#c) { #v += #e; break; }\n");
    }
    if (pick(14) == 0 && (!where.in_main || may_return)) {
        return where.in_main ? "if (#c && #c) { FINISH; LEAVE; }\n" : "if (#c) return #e;\n";
    }
    if (where.in_main && pick(8) == 0) {
        return ONE_OF("LIVE atomicAdd(sums[#e % 16u], #e);\n",
                      "LIVE atomicXor(sums[16u + #u % 16u], #e);\n",
                      "LIVE atomicAdd(sums[#u % 16u], #e);\n", "PUT(7u, #e);\n");
    }
    if (where.depth <= 0 || pick(5) < 2) {
        return ONE_OF("#v = #e;\n", "#v += #e;\n", "#v = #v * 31u + #e;\n",
                      "slots[#e % 4u] ^= #e;\n");
    }
    return ONE_OF(
        "if (#c) {\n#B}\n", "if (#c) {\n#B} else {\n#B}\n",
        "for (uint #n = 0u, end = #e % 4u; #n < end; #n++) {\n#L}\n",
        "for (uint #n = 0u; #n < 3u; #n++) {\n#L}\n",
        "for (uint #n = id, end = id + #u % 4u; #n < end; #n++) {\n#L}\n",
        "{ uint #n = 0u; do {\n#L} while (++#n < 3u && #c); }\n",
        "switch (#e % 5u) {\ncase 0u:\n#Bbreak;\ncase 3u:\n#Bcase 1u:\n#Bbreak;\ndefault:\n#B}\n",
        "switch (#e % 4u) {\ncase 2u:\n#Bdefault:\n#Bcase 0u:\n#B}\n");
}

/* #B is a block that invocations may skip and #T one that they enter together; #L and #G are the
 * same for a loop's body. */
static void write_block(char kind, scope where) {
    const bool is_loop = kind == 'L' || kind == 'G';
    where.together &= kind == 'T' || kind == 'G';
    where.may_leave = is_loop ? kind == 'L' : where.may_leave;
    where.loops += is_loop;
    where.depth--;
    for (uint32_t count = 1 + pick(2) + is_loop; count > 0; count--) {
        write_pattern(statement_pattern(where), where);
    }
}

static void write_part(char kind, scope where) {
    switch (kind) {
    case 'v':
        printf("v%u", pick(VARIABLES));
        break;
    case 'k':
        printf("%uu", pick(9));
        break;
    case 'p':
        printf("%uu", pick(2) == 0 ? 1U << pick(8) : 1 + pick(150));
        break;
    case 'r':
        printf("%uu", pick(UINT32_MAX) * 2654435761U);
        break;
    case 'i':
        printf("i%u", pick((uint32_t)where.loops));
        break;
    case 'f':
        printf("f%u", pick((uint32_t)where.functions));
        break;
    default:
        where.depth--;
        write_pattern(kind == 'u'   ? uniform_pattern(where)
                      : kind == 'l' ? linear_pattern(where)
                      : kind == 'c' ? condition_pattern(where)
                                    : value_pattern(where),
                      where);
    }
}

static void write_pattern(const char *pattern, scope where) {
    const bool is_statement = pattern[__builtin_strlen(pattern) - 1] == '\n';
    scope inside = where;
    for (const char *at = pattern; *at != '\0'; at++) {
        if (*at != '#') {
            putchar(*at);
        } else if (*++at == 'n') {
            printf("i%d", where.loops);
        } else if (*at >= 'A' && *at <= 'Z') {
            write_block(*at, where);
        } else {
            inside.depth = is_statement ? 1 + (int)pick(3) : where.depth;
            write_part(*at, inside);
        }
    }
}

static void write_body(scope where, int statements) {
    puts("uint v0 = a, v1 = b, v2 = a ^ b, v3 = id, v4 = n;\nuint slots[4] = uint[4](a, b, 1u, "
         "2u);");
    while (statements-- > 0) {
        write_pattern(statement_pattern(where), where);
    }
}

static void write_declarations(void) {
    static const uint32_t sizes[][3] = {{64, 1, 1}, {32, 2, 1}, {16, 4, 2}, {8, 8, 1}, {128, 1, 1},
                                        {1, 1, 1},  {37, 1, 1}, {5, 3, 2},  {4, 4, 4}, {24, 3, 1}};
    const uint32_t *size = sizes[pick(COUNT_OF(sizes))];
    const uint32_t across = 1 + pick(5);
    const uint32_t down = 1 + pick(2);
    const uint32_t invocations = size[0] * size[1] * size[2];
    printf("// groups=%ux%u n=%u", across, down, pick(200));
    printf(" m=%u\n#version 450\n", pick(40));
    printf("layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;\n", size[0],
           size[1], size[2]);
    printf("#define SIZE %uu\n#define TOTAL %uu\n", invocations, invocations * across * down);
    printf("#define id (gl_GlobalInvocationID.x + %uu * (gl_GlobalInvocationID.y + %uu * "
           "gl_GlobalInvocationID.z))\n",
           size[0] * across, size[1] * down);
    puts("#define lid gl_LocalInvocationIndex\n"
         "#define PUT(row, value) LIVE results[id + row * TOTAL] = value\n"
         "#define FINISH PUT(0u, v0); PUT(1u, v1); PUT(2u, v2); PUT(3u, v3); PUT(4u, v4); "
         "PUT(5u, slots[0] + slots[1] * 3u); PUT(6u, slots[2] + slots[3] * 3u)\n"
         "layout(binding = 0) readonly buffer Data { uint data[]; };\n"
         "layout(binding = 1) buffer Results { uint results[]; };\n"
         "layout(binding = 2) buffer Sums { uint sums[]; };\n"
         "layout(push_constant) uniform Constants { uint n, m; };");
    /* GLSL does not define a barrier that some invocations have left, so the reference stays. */
    puts(uses_groups ? "shared uint tile[SIZE];\n#ifdef REFERENCE\nbool alive = true;\n"
                       "#define LIVE if (alive)\n#define LEAVE alive = false\n#else"
                     : "#if 1");
    puts("#define LIVE\n#define LEAVE return\n#endif");
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: generate SEED\n", stderr);
        return 2;
    }
    state = strtoull(arguments[1], NULL, 10) * UINT64_C(0x9e3779b97f4a7c15);
    uses_groups = pick(3) != 0;
    may_return = pick(2) == 0;
    write_declarations();
    for (int function = 0; function < FUNCTIONS; function++) {
        printf("uint f%d(uint a, uint b) {\n", function);
        write_body((scope){.depth = 1, .functions = function}, 2);
        puts("return v0 + v1 * 3u + v2 * 5u + v3 * 7u + v4 + slots[v0 % 4u];\n}");
    }
    puts("void main() {\nuint a = data[id], b = data[id + 999u];");
    if (uses_groups) {
        puts("tile[lid] = a ^ lid; barrier();");
    }
    write_body((scope){.depth = 3, .functions = FUNCTIONS, .together = true, .in_main = true}, 6);
    puts("FINISH;\n}");
    return 0;
}
