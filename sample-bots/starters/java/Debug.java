import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Shows what your bot thinks in the replay. It is sent with the next reply. */
final class Debug {
    // With these limits a reply always fits on the 64 KiB that a line may take.
    private static final int MAX_FIGURES = 32;
    private static final int MAX_NAME = 40;
    private static final int MAX_TEXT = 2000;

    private static final Map<Cell, Double> HEAT = new LinkedHashMap<>();
    private static final Map<String, Double> FIGURES = new LinkedHashMap<>();
    private static final List<String> LINES = new ArrayList<>();

    private Debug() {}

    /** Colours a cell of the enemy's board by a number, such as its chance. */
    static void heat(Cell cell, double value) {
        if (isNumber(value)) {
            HEAT.put(cell, new BigDecimal(value, new MathContext(4)).doubleValue());
        }
    }

    /** A number that the report charts turn by turn, such as a count of samples. */
    static void figure(String name, double value) {
        if (isNumber(value)) {
            FIGURES.put(cut(name, MAX_NAME), value);
        }
    }

    /** A line of text. */
    static void text(Object line) {
        LINES.add(String.valueOf(line));
    }

    /** All that was shown since the last reply, as the last field of the next. Main calls this. */
    static String take(Rules rules) {
        if (HEAT.isEmpty() && FIGURES.isEmpty() && LINES.isEmpty()) {
            return "";
        }
        HEAT.keySet().removeIf(cell -> !rules.contains(cell));
        String field = ",\"debug\":{\"heat\":" + object(HEAT, HEAT.size())
                + ",\"figures\":" + object(FIGURES, MAX_FIGURES)
                + ",\"text\":" + Json.quote(cut(String.join("\n", LINES), MAX_TEXT)) + "}";
        HEAT.clear();
        FIGURES.clear();
        LINES.clear();
        return field;
    }

    private static String object(Map<?, Double> numbers, int most) {
        StringJoiner object = new StringJoiner(",", "{", "}");
        numbers.entrySet().stream()
                .limit(most)
                .forEach(it -> object.add(Json.quote(it.getKey().toString()) + ":" + it.getValue()));
        return object.toString();
    }

    /** False for NaN and infinity, which JSON cannot hold. */
    private static boolean isNumber(double value) {
        return Math.abs(value) < 1e300;
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(text.length(), length));
    }
}
