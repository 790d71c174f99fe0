import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;

/** The lines to and from the referee. You need not read this. */
final class Referee {
    private final PrintStream replies = System.out;

    Referee() {
        // Only replies may reach stdout, so all other printing goes to the log.
        System.setOut(System.err);
    }

    /** The file that --input names, or else {@code standardInput}. */
    BufferedReader input(InputStream standardInput) {
        String file = Options.text("--input", null);
        if (file == null) {
            return new BufferedReader(new InputStreamReader(standardInput, UTF_8));
        }
        try (InputStream input = new FileInputStream(file)) {
            byte[] bytes = input.readAllBytes();
            // Windows PowerShell's > saves UTF-16.
            boolean isWide = bytes.length > 0 && (bytes[0] & 0xff) >= 0xfe;
            String text = new String(bytes, isWide ? UTF_16 : UTF_8).replace("\ufeff", "");
            return new BufferedReader(new StringReader(text));
        } catch (IOException error) {
            throw stop("cannot read " + error.getMessage());
        }
    }

    void send(String line) {
        replies.writeBytes((line + "\n").getBytes(UTF_8));
        // Without the flush the reply could wait in a buffer, and time would run out.
        replies.flush();
    }

    /** Ends the bot with a message, and no stack trace to bury it. */
    static Error stop(String message) {
        System.err.println(message);
        System.exit(1);
        return new Error(message);
    }
}
