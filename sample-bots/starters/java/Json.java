import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Just enough JSON for the referee's lines, which are always well formed. You need not read this. */
final class Json {
    private static final Json MISSING = new Json();

    private Map<String, Json> fields = Map.of();
    private List<Json> items = List.of();
    private String text;

    static Json parse(String line) {
        return new Parser(line).value();
    }

    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char next : text.toCharArray()) {
            boolean isPlain = next >= ' ' && next != '"' && next != '\\';
            if (isPlain) {
                quoted.append(next);
            } else {
                quoted.append(String.format("\\u%04x", (int) next));
            }
        }
        return quoted.append('"').toString();
    }

    /** A field of this object. One that is missing reads as null, 0 or an empty list. */
    Json get(String key) {
        return fields.getOrDefault(key, MISSING);
    }

    List<Json> items() {
        return items;
    }

    String text() {
        return text;
    }

    int number() {
        return text == null ? 0 : Integer.parseInt(text);
    }

    boolean is(String value) {
        return value.equals(text);
    }

    private static final class Parser {
        private final String line;
        private int at;

        Parser(String line) {
            this.line = line;
        }

        Json value() {
            Json json = new Json();
            if (take('{')) {
                json.fields = new HashMap<>();
                while (!take('}')) {
                    json.fields.put(value().text, value());
                }
            } else if (take('[')) {
                json.items = new ArrayList<>();
                while (!take(']')) {
                    json.items.add(value());
                }
            } else {
                json.text = take('"') ? string() : word();
            }
            return json;
        }

        /** Skips separators, and then the wanted character if that comes next. */
        private boolean take(char wanted) {
            while (" \t,:".indexOf(line.charAt(at)) >= 0) {
                at++;
            }
            boolean found = line.charAt(at) == wanted;
            at += found ? 1 : 0;
            return found;
        }

        /** The referee's strings hold no control characters, so an escape stands for itself. */
        private String string() {
            int start = at;
            while (line.charAt(at) != '"') {
                at += line.charAt(at) == '\\' ? 2 : 1;
            }
            String text = line.substring(start, at++);
            return text.indexOf('\\') < 0 ? text : text.replaceAll("\\\\(.)", "$1");
        }

        private String word() {
            int start = at;
            do {
                at++;
            } while (" ,]}".indexOf(line.charAt(at)) < 0);
            String word = line.substring(start, at);
            return word.equals("null") ? null : word;
        }
    }
}
