# Wrong on purpose, and never run: each PMD rule in the catalogue must report something here.
Lint.java: |
  import java.io.*;
  import java.util.List;
  import javax.crypto.spec.*;
  import org.junit.Test;
  import org.slf4j.Logger;

  public class Lint {
    enum Mode { FAST, SLOW }
    static class lower_case {}
    private static final java.text.SimpleDateFormat FORMAT = new java.text.SimpleDateFormat();
    private static Lint instance;
    private int[] values;
    private Logger log;
    private String name;

    Lint() { name = "lint"; }
    String name() { return name; }

    public static Lint get() { if (instance == null) { instance = new Lint(); } return instance; }
    public int[] values() { return values; }
    public void values(int[] given) { this.values = given; }
    public boolean equals(Object other) { if (other == null) { return false; } else { return true; } }
    private void Never_called(int count) { int Unused_local; }
    @Test public void testNothing() { get(); }

    public void errors(String text) throws IOException {
      try { get(); } catch (Exception e) { }
      try { get(); } catch (IllegalStateException e) { e.printStackTrace(); throw new RuntimeException("failed"); }
      InputStream in = new FileInputStream(text);
      System.out.println(new String(new byte[in.read()]) + FORMAT.format(null));
      log.error("{} {}", text);
      new SecretKeySpec("example".getBytes(), "AES");
      new IvParameterSpec("example".getBytes());
      System.exit(1);
    }

    public String logic(Mode mode, String text, File a, File b, int c, int d, int e, int f, int g, int h, int i) {
      String out = "pending";
      out = "pending";
      for (int n = 0; n < c; n++) { out += "pending"; }
      if (text == "pending") { if (a == b) { if (c == 42) { if (d > e) { if (f > g) { if (h > i) { get(); } } } } } }
      switch (mode) { case FAST: get(); }
      switch (c) { case 1: get(); case 2: get(); break; default: break; }
      return out;
    }
  }
