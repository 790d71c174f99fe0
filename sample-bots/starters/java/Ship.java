/** One ship of the fleet, named by its class. Only moving ships have steps, shots and hull. */
record Ship(String name, int size, int steps, int shots, int hull) {}
