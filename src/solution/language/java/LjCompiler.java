// Compiles one submission after another, since a warm compiler is twenty times as fast as a new
// one. The protocol is in build/server.rs. Sources and classes stay in memory, so a submission sees
// only its own files. With no annotation processing and no class path, none of its code runs here.

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

final class LjCompiler extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

    private LjCompiler(JavaFileManager library) {
        super(library);
    }

    public static void main(String[] args) throws IOException, URISyntaxException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager library = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        library.setLocation(StandardLocation.CLASS_PATH, List.of());
        library.setLocation(StandardLocation.SOURCE_PATH, List.of());
        // LeetCode turns preview features on. Joining strings in the old way makes a solution start sooner.
        List<String> options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "500", "-XDstringConcat=inline",
                "--enable-preview", "-source", Integer.toString(Runtime.version().feature()));
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(System.out));
        while (true) {
            List<Source> sources = new ArrayList<>();
            for (int count = requests.readInt() / 2; count > 0; count--) {
                sources.add(new Source(read(requests), read(requests)));
            }
            LjCompiler files = new LjCompiler(library);
            DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
            boolean isBuilt = compiler.getTask(Writer.nullWriter(), files, said, options, null, sources).call();
            if (isBuilt) {
                replies.writeInt(2 * files.classes.size());
                for (Map.Entry<String, ByteArrayOutputStream> file : files.classes.entrySet()) {
                    write(replies, file.getKey().getBytes(StandardCharsets.UTF_8));
                    write(replies, file.getValue().toByteArray());
                }
            } else {
                replies.writeInt(1);
                write(replies, errors(said).getBytes(StandardCharsets.UTF_8));
            }
            replies.flush();
        }
    }

    private static String read(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
    }

    private static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String errors(DiagnosticCollector<JavaFileObject> said) {
        StringBuilder out = new StringBuilder();
        for (Diagnostic<? extends JavaFileObject> error : said.getDiagnostics()) {
            if (error.getKind() != Diagnostic.Kind.ERROR) {
                continue;
            }
            if (error.getSource() instanceof Source && error.getPosition() >= 0) {
                Source source = (Source) error.getSource();
                int at = Math.min((int) error.getPosition(), source.text.length());
                // The compiler's own column counts a tab as up to eight.
                int column = source.text.codePointCount(source.text.lastIndexOf('\n', at - 1) + 1, at) + 1;
                out.append(source.name + ":" + error.getLineNumber() + ":" + column + ": error: ");
            }
            out.append(error.getMessage(Locale.ROOT).replaceAll("\n\\s*", "\n\t")).append('\n');
        }
        return out.toString();
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location where, String name, JavaFileObject.Kind kind, FileObject from) {
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                classes.put(name.replace('.', '/') + ".class", bytes);
                return bytes;
            }
        };
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(String name, String text) throws URISyntaxException {
            super(new URI("memory", null, "/" + name, null), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** A public class need not be named after its file. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.contains("-");
        }
    }
}
