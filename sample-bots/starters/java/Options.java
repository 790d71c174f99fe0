import java.util.List;

/** The bot's command line, as in: broadside score "my-bot --spread 0.3". */
final class Options {
    private static List<String> words = List.of();

    private Options() {}

    /** The number after a name such as "--spread", or else the fallback. */
    static double number(String name, double fallback) {
        String text = text(name, null);
        try {
            return text == null ? fallback : Double.parseDouble(text);
        } catch (NumberFormatException error) {
            throw Referee.stop(name + " must be followed by a number");
        }
    }

    /** The word after a name, or else the fallback. */
    static String text(String name, String fallback) {
        int at = words.indexOf(name);
        if (at >= 0 && at + 1 == words.size()) {
            throw Referee.stop(name + " must be followed by a value");
        }
        return at < 0 ? fallback : words.get(at + 1);
    }

    static List<String> all() {
        return words;
    }

    /** Main calls this. */
    static void set(String[] arguments) {
        words = List.of(arguments);
    }
}
