"""Programs as JAX's users write them. Each gives a function and its arguments."""

import jax
import jax.numpy as jnp
import numpy
from jax import lax


def normal(*shapes):
    generator = numpy.random.default_rng(0)
    return [generator.standard_normal(shape, numpy.float32) for shape in shapes]


def transformer():
    def layer(x, weights):
        qkv, out = weights
        scaled = x * lax.rsqrt(jnp.mean(x * x, -1, keepdims=True) + 1e-6)
        q, k, v = jnp.einsum("btd,cdnh->cbtnh", scaled, qkv / 4)
        mixed = jax.nn.dot_product_attention(q, k, v, is_causal=True).reshape(x.shape)
        return x + jax.nn.gelu(mixed, approximate=False) @ out / 4, None

    def forward(tokens, table, qkv, out):
        x, _ = lax.scan(layer, table[tokens], (qkv, out))
        return jax.nn.log_softmax(x @ table.T)

    tokens = numpy.arange(14, dtype=numpy.int32).reshape(2, 7) * 5 % 23
    return forward, [tokens, *normal((23, 16), (2, 3, 16, 4, 4), (2, 16, 16))]


def training_step():
    def loss(weights, images, labels):
        kernel, dense = weights
        x = jax.nn.standardize(lax.conv(images, kernel, (1, 1), "SAME"), axis=(0, 2, 3))
        x = lax.reduce_window(jax.nn.relu(x), -jnp.inf, lax.max, *[(1, 1, 2, 2)] * 2, "VALID")
        logits = jax.checkpoint(lambda x: x.mean((2, 3)) @ dense)(x)
        return -jnp.sum(jax.nn.one_hot(labels, 5) * jax.nn.log_softmax(logits))

    def step(images, kernel, dense, labels):
        value, (for_kernel, for_dense) = jax.value_and_grad(loss)((kernel, dense), images, labels)
        return value, kernel - 0.1 * for_kernel, dense - 0.1 * for_dense

    return step, [*normal((3, 2, 6, 6), (4, 2, 3, 3), (4, 5)), numpy.int32([1, 4, 0])]


def experts():
    def forward(x, router, weights):
        scores, chosen = lax.top_k(jax.nn.softmax(x @ router), 2)
        order = jnp.argsort(chosen.ravel())
        sizes = jnp.bincount(chosen.ravel(), length=4)
        y = lax.ragged_dot(x[order // 2], weights, sizes) * scores.ravel()[order, None]
        return jax.ops.segment_sum(y, order // 2, len(x)), sizes

    return forward, normal((7, 8), (8, 4), (4, 8, 5))


def sampling():
    def sample(logits):
        first, second = jax.random.split(jax.random.key(7))
        noise = jax.random.normal(first, logits.shape)
        return noise, jax.random.categorical(second, logits), jnp.cumsum(jax.nn.softmax(logits), -1)

    return sample, normal((3, 11))


def numerics():
    def solve(a, image):
        def is_far(x):
            return jnp.abs(x * x - 2).max() > 1e-3

        root = lax.while_loop(is_far, lambda x: (x + 2 / x) / 2, jnp.abs(a) + 1)
        picked = lax.cond(a.sum() > 0, jnp.arcsinh, jnp.sinh, a)
        larger = jax.image.resize(image, (9, 11), "bicubic")
        special = jax.scipy.special.gammaln(root) + jnp.arccos(jnp.tanh(a))
        return root, picked, larger, special, jnp.abs(jnp.fft.rfft(image)), jnp.median(a, 0)

    return solve, normal((5, 3), (4, 8))


def any_batch():
    """It is exported for any number of rows."""

    def forward(x, w):
        return jax.nn.softmax(x @ w + jnp.arange(x.shape[0])[:, None] / x.shape[0], 0).reshape(-1)

    return forward, normal((5, 6), (6, 3))


BUILDERS = [transformer, training_step, experts, sampling, numerics, any_batch]
SYMBOLIC_SHAPES = {any_batch: ["b, _", None]}
