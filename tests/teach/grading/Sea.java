import java.util.*;

/** Coast Guard, written from the handout alone. The tests copy it into projects of each shape. */
public class Sea {
    /** A state is row, column, aboard, and for each ship its passengers and its box's life. */
    record Node(List<Integer> state, String plan, int steps, int deaths, int lost, int boxes) {}

    static final String[] ACTIONS = {"pickup", "retrieve", "drop", "up", "down", "left", "right"};
    final int[] size, boat, stations, ships;
    final int capacity;

    public Sea(String grid) {
        String[] parts = grid.split(";");
        size = numbers(parts[0]);
        capacity = numbers(parts[1])[0];
        boat = numbers(parts[2]);
        stations = numbers(parts[3]);
        ships = numbers(parts[4]);
    }

    static int[] numbers(String text) {
        return Arrays.stream(text.split(",")).mapToInt(Integer::parseInt).toArray();
    }

    public String search(String strategy) {
        Comparator<Node> order = switch (strategy) {
            case "BF", "ID" -> Comparator.comparingInt(Node::steps);
            case "DF", "GR1", "GR2" -> Comparator.comparingInt(node -> -node.steps);
            case "UC", "AS1", "AS2" -> Comparator.comparingInt(Node::deaths).thenComparingInt(Node::lost);
            default -> throw new IllegalArgumentException("no strategy " + strategy);
        };
        List<Integer> start = new ArrayList<>(List.of(boat[0], boat[1], 0));
        for (int at = 0; at < ships.length; at += 3) start.addAll(List.of(ships[at + 2], 0));
        PriorityQueue<Node> frontier = new PriorityQueue<>(order);
        frontier.add(new Node(start, "", 0, 0, 0, 0));
        Set<List<Integer>> closed = new HashSet<>();
        while (true) {
            Node node = frontier.remove();
            if (node.state.stream().skip(2).allMatch(number -> number == 0)) {
                return node.plan.substring(1) + ";" + node.deaths + ";" + node.boxes + ";" + closed.size();
            }
            if (!closed.add(node.state)) continue;
            for (String action : ACTIONS) {
                Node child = after(node, action);
                if (child != null) frontier.add(child);
            }
        }
    }

    Node after(Node node, String action) {
        int[] now = node.state.stream().mapToInt(number -> number).toArray();
        int here = -1, deaths = node.deaths, lost = node.lost, boxes = node.boxes;
        boolean atStation = false;
        for (int at = 0; at < ships.length; at += 3) {
            if (ships[at] == now[0] && ships[at + 1] == now[1]) here = 3 + at / 3 * 2;
        }
        for (int at = 0; at < stations.length; at += 2) {
            atStation |= stations[at] == now[0] && stations[at + 1] == now[1];
        }
        switch (action) {
            case "up" -> now[0]--;
            case "down" -> now[0]++;
            case "left" -> now[1]--;
            case "right" -> now[1]++;
            case "drop" -> {
                if (!atStation || now[2] == 0) return null;
                now[2] = 0;
            }
            case "pickup" -> {
                int taken = here < 0 ? 0 : Math.min(now[here], capacity - now[2]);
                if (taken == 0) return null;
                now[here] -= taken;
                now[2] += taken;
            }
            default -> {
                if (here < 0 || now[here + 1] == 0) return null;
                now[here + 1] = 0;
                boxes++;
            }
        }
        if (now[0] < 0 || now[0] >= size[1] || now[1] < 0 || now[1] >= size[0]) return null;
        for (int ship = 3; ship < now.length; ship += 2) {
            if (now[ship + 1] > 0 && --now[ship + 1] == 0) lost++;
            if (now[ship] > 0) {
                now[ship]--;
                deaths++;
            }
            if (now[ship] == 0 && node.state.get(ship) > 0) now[ship + 1] = 19;
        }
        List<Integer> state = Arrays.stream(now).boxed().toList();
        return new Node(state, node.plan + "," + action, node.steps + 1, deaths, lost, boxes);
    }
}
