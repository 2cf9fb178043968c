"""Prints the assignment's scene as OBJ: a torus above an axis-aligned floor."""
import math

RING_COUNT, SIDE_COUNT = 32, 12

for ring in range(RING_COUNT):
    for side in range(SIDE_COUNT):
        ring_angle, side_angle = math.tau * ring / RING_COUNT, math.tau * side / SIDE_COUNT
        radius = 1 + 0.35 * math.cos(side_angle)
        print(f"v {radius * math.cos(ring_angle):.4f} {1.5 + radius * math.sin(ring_angle):.4f} "
              f"{0.35 * math.sin(side_angle):.4f}")
faces = []
for ring in range(RING_COUNT):
    for side in range(SIDE_COUNT):
        a, b, c, d = (1 + (ring + i) % RING_COUNT * SIDE_COUNT + (side + j) % SIDE_COUNT
                      for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)))
        faces += [(a, b, c), (a, c, d)]
first = RING_COUNT * SIDE_COUNT + 1
print("v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2")
faces += [(first, first + 1, first + 2), (first, first + 2, first + 3)]
# Scatter the faces, so that halving their list does not yield a good tree. The stride is coprime to their count.
for index in range(len(faces)):
    print("f", *faces[index * 293 % len(faces)])
