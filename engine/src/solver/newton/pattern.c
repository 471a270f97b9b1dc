/* Minimum degree ordering (Tinney and Walker, 1967), in time linear in the factor's work. Among bodies of one degree
 * the longest waiting goes first, so a chain is taken from both ends, and the processor can overlap the two. */
#include "solver/newton/system.h"

#include <string.h>

/* Vertices and edges count from 1, so that NONE ends a list. Greater degrees share the last queue. */
enum { QUEUES = 64 };

typedef struct vertex {
    uint32_t body, first_edge, degree;
    uint32_t before, after; /* in the queue of its degree */
    uint32_t node;          /* 1 + its node, once it is eliminated */
} vertex;

typedef struct edge {
    uint32_t to, next;
} edge;

typedef struct graph {
    vertex *vertices;
    edge *edges;
    uint32_t *by_slot;
    uint32_t vertex_count, edge_count, most_edges;
    uint32_t heads[QUEUES], tails[QUEUES];
    uint64_t occupied; /* a bit for each queue */
} graph;

static uint32_t link_count(const newton_system *system) {
    return system->joint_count + system->contact_count;
}

static uint32_t most_bodies(const newton_system *system) {
    return min_u32(system->slot_count, 2 * (link_count(system) + system->most_couplings));
}

/* A link has at most one kinematic end, and a coupling more, and a gauge. */
static uint32_t most_nodes(const newton_system *system) {
    return most_bodies(system) + 1 + link_count(system) + (COUPLING_ENDS + 2) * system->most_couplings;
}

size_t tpi_newton_pattern_words(const newton_system *system) {
    size_t records = link_count(system) * sizeof(newton_link) + system->most_couplings * sizeof(newton_coupling);
    return records / sizeof(uint32_t) + most_nodes(system) + most_bodies(system) + 1 + system->most_blocks;
}

size_t tpi_newton_analysis_bytes(const newton_system *system) {
    return (most_bodies(system) + 1) * sizeof(vertex) + (2 * (size_t)system->most_blocks + 1) * sizeof(edge) +
           system->slot_count * sizeof(uint32_t);
}

static void enqueue(graph *of, uint32_t index) {
    vertex *own = &of->vertices[index];
    uint32_t queue = min_u32(own->degree, QUEUES - 1);
    own->before = of->tails[queue];
    own->after = NONE;
    *(own->before != NONE ? &of->vertices[own->before].after : &of->heads[queue]) = of->tails[queue] = index;
    of->occupied |= (uint64_t)1 << queue;
}

static void dequeue(graph *of, uint32_t index) {
    const vertex *own = &of->vertices[index];
    uint32_t queue = min_u32(own->degree, QUEUES - 1);
    *(own->before != NONE ? &of->vertices[own->before].after : &of->heads[queue]) = own->after;
    *(own->after != NONE ? &of->vertices[own->after].before : &of->tails[queue]) = own->before;
    of->occupied &= ~((uint64_t)(of->heads[queue] == NONE) << queue);
}

/* Searches the shorter list, and drops its edges to eliminated vertices on the way. */
static bool are_adjacent(graph *of, uint32_t a, uint32_t b) {
    bool from_a = of->vertices[a].degree <= of->vertices[b].degree;
    for (uint32_t *at = &of->vertices[from_a ? a : b].first_edge; *at != NONE;) {
        edge *each = &of->edges[*at];
        if (each->to == (from_a ? b : a)) {
            return true;
        }
        if (of->vertices[each->to].node != NONE) {
            *at = each->next;
        } else {
            at = &each->next;
        }
    }
    return false;
}

static void add_edge(graph *of, uint32_t from, uint32_t to) {
    of->edges[++of->edge_count] = (edge){to, of->vertices[from].first_edge};
    of->vertices[from].first_edge = of->edge_count;
    of->vertices[from].degree++;
}

/* Returns false if there is no room for another block. */
static bool connect(graph *of, uint32_t a, uint32_t b) {
    if (are_adjacent(of, a, b)) {
        return true;
    }
    if (of->edge_count == of->most_edges) {
        return false;
    }
    add_edge(of, a, b);
    add_edge(of, b, a);
    return true;
}

/* NONE for a body that cannot move. */
static uint32_t vertex_of(graph *of, const tp_world *world, const newton_system *system, uint32_t body) {
    uint32_t place = world->bodies.slots[body] - system->first_slot;
    if (place >= system->slot_count) {
        return NONE;
    }
    if (of->by_slot[place] == NONE) {
        of->vertices[of->by_slot[place] = ++of->vertex_count] = (vertex){.body = body};
    }
    return of->by_slot[place];
}

static newton_link bodies_of(const tp_world *world, const newton_system *system, uint32_t link) {
    if (link < system->joint_count) {
        const joint_core *joint = &world->joints.cores[system->joints[link]];
        return (newton_link){joint->body_a, joint->body_b};
    }
    const pair_link *pair = &world->pairs.links[system->contacts[link - system->joint_count]];
    return (newton_link){pair->body_a, pair->body_b};
}

/* Each two of a coupling's bodies share a block. It leaves vertices in `nodes`, for now. */
static bool connect_couplings(graph *of, const tp_world *world, newton_system *system) {
    for (uint32_t link = 0; system->most_couplings > 0 && link < system->joint_count; link++) {
        if (!is_coupling(world, system->joints[link])) {
            continue;
        }
        system->couplings[system->coupling_count].link = link;
        uint32_t *ends = system->couplings[system->coupling_count++].nodes;
        tpi_coupling_bodies(world, system->joints[link], ends);
        for (int i = 0; i < COUPLING_ENDS; i++) {
            ends[i] = vertex_of(of, world, system, ends[i]);
            for (int j = 0; j < i; j++) {
                if (ends[i] != NONE && ends[j] != NONE && ends[i] != ends[j] && !connect(of, ends[i], ends[j])) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Leaves vertices in the links, for now. */
static bool build_graph(graph *of, const tp_world *world, newton_system *system) {
    for (uint32_t i = 0; i < link_count(system); i++) {
        newton_link ends = bodies_of(world, system, i);
        uint32_t a = system->links[i].a = vertex_of(of, world, system, ends.a);
        uint32_t b = system->links[i].b = vertex_of(of, world, system, ends.b);
        if (a != NONE && b != NONE && a != b && !connect(of, a, b)) {
            return false;
        }
    }
    if (!connect_couplings(of, world, system)) {
        return false;
    }
    for (uint32_t index = 1; index <= of->vertex_count; index++) {
        enqueue(of, index);
    }
    return true;
}

/* The vertex's neighbours lose it, and gain each other. They are listed as vertices, for now. */
static bool eliminate(graph *of, newton_system *system, uint32_t index) {
    vertex *gone = &of->vertices[index];
    uint32_t *neighbours = system->later_nodes + system->block_count;
    uint32_t count = 0;
    dequeue(of, index);
    system->bodies[system->body_count] = gone->body;
    system->first_blocks[system->body_count] = system->block_count;
    gone->node = ++system->body_count;
    for (uint32_t at = gone->first_edge; at != NONE; at = of->edges[at].next) {
        uint32_t other = of->edges[at].to;
        if (of->vertices[other].node == NONE) {
            dequeue(of, neighbours[count++] = other);
            of->vertices[other].degree--;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 1; j < count; j++) {
            if (!connect(of, neighbours[i], neighbours[j])) {
                return false;
            }
        }
        enqueue(of, neighbours[i]);
    }
    system->block_count += count;
    system->work += (count + 1) * (count + 2) / 2;
    return true;
}

static void number_blocks(const graph *of, newton_system *system) {
    system->first_blocks[system->body_count] = system->block_count;
    for (uint32_t node = 0; node < system->body_count; node++) {
        uint32_t *run = system->later_nodes + system->first_blocks[node];
        for (uint32_t i = 0; i < system->first_blocks[node + 1] - system->first_blocks[node]; i++) {
            uint32_t later = of->vertices[run[i]].node - 1;
            uint32_t place = i;
            for (; place > 0 && run[place - 1] > later; place--) {
                run[place] = run[place - 1];
            }
            run[place] = later;
        }
    }
}

static uint32_t fixed_node(const tp_world *world, newton_system *system, uint32_t body) {
    if (type_of(world, body) != TP_KINEMATIC) {
        return system->body_count;
    }
    system->bodies[system->node_count] = body;
    return system->node_count++;
}

static uint32_t block_between(const newton_system *system, uint32_t earlier, uint32_t later) {
    if (later >= system->body_count || earlier >= later) {
        return system->block_count;
    }
    uint32_t block = system->first_blocks[earlier];
    while (system->later_nodes[block] != later) {
        block++;
    }
    return block;
}

static void number_coupling(const graph *of, const tp_world *world, newton_system *system, newton_coupling *each) {
    uint32_t bodies[COUPLING_ENDS];
    tpi_coupling_bodies(world, system->joints[each->link], bodies);
    for (int i = 0; i < COUPLING_ENDS; i++) {
        each->nodes[i] =
            each->nodes[i] != NONE ? of->vertices[each->nodes[i]].node - 1 : fixed_node(world, system, bodies[i]);
    }
    for (int i = 0; i < COUPLING_ENDS; i++) {
        for (int j = 0; j < COUPLING_ENDS; j++) {
            each->blocks[i][j] = block_between(system, each->nodes[i], each->nodes[j]);
        }
    }
}

static void number_couplings(const graph *of, const tp_world *world, newton_system *system) {
    for (uint32_t i = 0; i < system->coupling_count; i++) {
        number_coupling(of, world, system, &system->couplings[i]);
    }
    system->first_gauge = system->node_count;
    for (uint32_t i = 0; i < system->coupling_count; i++) {
        system->links[system->couplings[i].link] =
            (newton_link){system->body_count, system->node_count, system->block_count};
        system->bodies[system->node_count++] = WORLD_BODY;
    }
}

static void number_links(const graph *of, const tp_world *world, newton_system *system) {
    system->bodies[system->body_count] = WORLD_BODY;
    system->node_count = system->body_count + 1;
    for (uint32_t i = 0; i < link_count(system); i++) {
        newton_link *link = &system->links[i];
        link->a =
            link->a != NONE ? of->vertices[link->a].node - 1 : fixed_node(world, system, bodies_of(world, system, i).a);
        link->b =
            link->b != NONE ? of->vertices[link->b].node - 1 : fixed_node(world, system, bodies_of(world, system, i).b);
        link->block = block_between(system, min_u32(link->a, link->b), max_u32(link->a, link->b));
    }
}

bool tpi_newton_analyse(const tp_world *world, newton_system *system, uint32_t most_work, uint32_t *words,
                        void *scratch) {
    graph of = {.vertices = scratch, .most_edges = 2 * system->most_blocks};
    of.edges = (void *)(of.vertices + most_bodies(system) + 1);
    of.by_slot = (void *)(of.edges + of.most_edges + 1);
    memset(of.by_slot, 0, system->slot_count * sizeof *of.by_slot);
    system->links = (void *)words;
    system->couplings = (void *)(system->links + link_count(system));
    system->bodies = (void *)(system->couplings + system->most_couplings);
    system->first_blocks = system->bodies + most_nodes(system);
    system->later_nodes = system->first_blocks + most_bodies(system) + 1;
    system->body_count = system->block_count = system->work = system->coupling_count = 0;
    if (!build_graph(&of, world, system)) {
        return false;
    }
    while (of.occupied != 0) {
        if (!eliminate(&of, system, of.heads[lowest_bit64(of.occupied)]) || system->work > most_work) {
            return false;
        }
    }
    number_blocks(&of, system);
    number_links(&of, world, system);
    number_couplings(&of, world, system);
    return true;
}
