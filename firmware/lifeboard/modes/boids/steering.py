"""Reynolds' five behaviours. Each adds its pull on every boid to `forces`.

    places    x and y for each boid, 256 to a column or row; ball (0, 0) is at (128, 128)
    motions   heading and speed: 4096 to a turn, clockwise from east, and 256 for cruising
    forces    x and y, on top of a bias; 256 is nearly the hardest turn
    sky       columns, rows, boids, walled, the odd rows' shift, the rows' pitch, a boid's room
    sines     128 + 127 sin, 256 to a turn and a quarter over, so that cos is 64 further on
    weights   separation, alignment, cohesion, avoidance, seeking: 256 is 100%

A length is taken as the longer side plus 3/8 of the shorter, which is right to within 7%.
"""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32


@micropython.viper
def keep_company(  # type: ignore[no-untyped-def]
    forces: ptr32, places: ptr32, motions: ptr32, sky: ptr32, sines: ptr8, weights: ptr32
):
    """Separation, alignment and cohesion, which share one look at the neighbours."""
    span_x = sky[0] << 8
    span_y = sky[1] << 8
    # Further than this, the way round the back is shorter. Between walls it never is.
    half_x = span_x if sky[3] else span_x >> 1
    half_y = span_y if sky[3] else span_y >> 1
    room = sky[6]
    sight = room + 640
    end = 2 * sky[2]
    for boid in range(0, end, 2):
        x = places[boid]
        y = places[boid + 1]
        seen = apart_x = apart_y = along_x = along_y = toward_x = toward_y = 0
        for other in range(0, end, 2):
            dx = places[other] - x
            if dx > half_x:
                dx -= span_x
            elif dx + half_x < 0:
                dx += span_x
            across = dx if dx > 0 else 0 - dx
            if across >= sight or other == boid:
                continue
            dy = places[other + 1] - y
            if dy > half_y:
                dy -= span_y
            elif dy + half_y < 0:
                dy += span_y
            dy = dy * sky[5] >> 8
            down = dy if dy > 0 else 0 - dy
            length = across + (3 * down >> 3) if across > down else down + (3 * across >> 3)
            if length >= sight:
                continue
            seen += 1
            toward_x += dx
            toward_y += dy
            angle = motions[other] >> 4
            along_x += sines[angle + 64] - 128
            along_y += sines[angle] - 128
            if length < room:
                push = (room - length) * (room - length) // (length + 32)
                apart_x -= dx * push >> 10
                apart_y -= dy * push >> 10
        if seen:
            # Alignment is the neighbours' mean heading less the boid's own.
            angle = motions[boid] >> 4
            each = 4096 // seen
            along_x = (along_x * each >> 12) - sines[angle + 64] + 128 >> 1
            along_y = (along_y * each >> 12) - sines[angle] + 128 >> 1
            toward_x = toward_x * each >> 15
            toward_y = toward_y * each >> 15
            forces[boid] += apart_x * weights[0] + along_x * weights[1] + toward_x * weights[2] >> 8
            forces[boid + 1] += (
                apart_y * weights[0] + along_y * weights[1] + toward_y * weights[2] >> 8
            )


@micropython.viper
def avoid(  # type: ignore[no-untyped-def]
    forces: ptr32, places: ptr32, motions: ptr32, sky: ptr32, sines: ptr8, cells: ptr8, weight: int
):
    """Shy from what is within two balls of a point just ahead. No weight applies to walls."""
    width = sky[0]
    height = sky[1]
    for boid in range(0, 2 * sky[2], 2):
        angle = motions[boid] >> 4
        ahead_x = sines[angle + 64] - 128
        ahead_y = sines[angle] - 128
        x = places[boid] + ahead_x
        y = places[boid + 1] + ahead_y
        push_x = push_y = 0
        top = y - 384 >> 8
        for near_row in range(top, top + 4):
            row = near_row
            if row < 0:
                row += height
            elif row >= height:
                row -= height
            shifted_x = x - (row & 1) * sky[4]
            dy = (y - (near_row << 8) - 128) * sky[5] >> 8
            left = shifted_x - 384 >> 8
            for near_column in range(left, left + 4):
                column = near_column
                if column < 0:
                    column += width
                elif column >= width:
                    column -= width
                if sky[3] and (row != near_row or column != near_column):
                    dread = 128
                elif cells[row * width + column]:
                    dread = weight
                else:
                    continue
                dx = shifted_x - (near_column << 8) - 128
                closeness = 256 - (dx * dx + dy * dy >> 10)
                if closeness > 0:
                    dread = dread * closeness * closeness >> 16
                    push_x += (dx - ahead_x) * dread
                    push_y += (dy - ahead_y) * dread
        forces[boid] += push_x >> 7
        forces[boid + 1] += push_y >> 7


@micropython.viper
def survey(offers: ptr32, cells: ptr8, sky: ptr32, cell: int) -> int:
    """Offer the next few goals after `cell`, and return where to go on from.

    However many goals there are, a tick looks at eight, and each boid remembers the nearest so
    far. `offers` holds columns and rows, with the first pair kept for that one.
    """
    width = sky[0]
    count = width * sky[1]
    offer = 2
    for _ in range(count if count < 512 else 512):
        cell += 1
        if cell == count:
            cell = 0
        if cells[cell]:
            offers[offer] = cell % width
            offers[offer + 1] = cell // width
            offer += 2
            if offer == 18:
                break
    return cell


@micropython.viper
def seek(  # type: ignore[no-untyped-def]
    forces: ptr32, places: ptr32, goals: ptr32, offers: ptr32, sky: ptr32, cells: ptr8, weight: int
):
    """Fly to the nearest goal. The pull slackens over the last ball, so boids wheel round it."""
    span_x = sky[0] << 8
    span_y = sky[1] << 8
    half_x = span_x if sky[3] else span_x >> 1
    half_y = span_y if sky[3] else span_y >> 1
    for boid in range(0, 2 * sky[2], 2):
        offers[0] = goals[boid]
        offers[1] = goals[boid + 1]
        nearest = span_x + span_y
        pull_x = pull_y = 0
        for offer in range(0, 18, 2):
            column = offers[offer]
            row = offers[offer + 1]
            if not cells[row * sky[0] + column]:
                continue
            dx = (column << 8) + 128 + (row & 1) * sky[4] - places[boid]
            if dx > half_x:
                dx -= span_x
            elif dx + half_x < 0:
                dx += span_x
            dy = (row << 8) + 128 - places[boid + 1]
            if dy > half_y:
                dy -= span_y
            elif dy + half_y < 0:
                dy += span_y
            dy = dy * sky[5] >> 8
            across = dx if dx > 0 else 0 - dx
            down = dy if dy > 0 else 0 - dy
            length = across + (3 * down >> 3) if across > down else down + (3 * across >> 3)
            if length < nearest:
                nearest = length
                pull_x = dx
                pull_y = dy
                goals[boid] = column
                goals[boid + 1] = row
        strength = (weight * 192 << 4) // (nearest if nearest > 256 else 256)
        forces[boid] += pull_x * strength >> 12
        forces[boid + 1] += pull_y * strength >> 12
