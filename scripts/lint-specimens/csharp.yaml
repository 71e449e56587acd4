# Wrong on purpose, and never run: each .NET rule in the catalogue must report something here.
Lint.cs: |
  using System.Data;
  using System.Diagnostics;
  using System.Net;
  using System.Security.Cryptography;
  using System.Text;
  using System.Text.RegularExpressions;
  using System.Xml;
  using Microsoft.AspNetCore.Mvc;

  public enum Mode {Fast,Slow}

  public class PagesController : Controller
  {
      [HttpPost, ValidateAntiForgeryToken]
      public void Guarded() { }

      [HttpPost]
      public void Post(string text)
      {
          Process.Start(text);
          System.IO.File.ReadAllText(text);
          Regex.IsMatch("a", text);
      }
  }

  public sealed class Lint : IDisposable
  {
      private readonly FileStream stream = new FileStream("a", FileMode.Open);
      private int neverRead;
      private int neverChanged = 1;
      public int Size() => neverChanged;
      private void NeverCalled() { }
      [Obsolete("Use another")] public void Old() { neverRead = 1; }
      public void Dispose() { }

      /// <summary>Runs.</summary>
      /// <param name="other">Not a parameter.</param>
      /// <param name="text">Text.</param>
      public void Unsafe(string text, System.IO.Compression.ZipArchiveEntry entry, ILogger log)
      {
          System.IO.Compression.ZipFileExtensions.ExtractToFile(entry, entry.FullName);
          SHA1.Create(); MD5.Create(); new Random().Next();
          ServicePointManager.ServerCertificateValidationCallback = (a, b, c, d) => true;
          ServicePointManager.SecurityProtocol = SecurityProtocolType.Tls;
          log.LogInformation("{A} {B}", text);
          log.LogInformation($"Got {text}");
          Console.WriteLine(string.Format("{0} {1}", text));
      }

      public void Errors(string? text, string? other)
      {
          text.Trim();
          Console.WriteLine(int.Parse(other));
          var reader = new StreamReader("a");
          reader.Read();
          try { Old(); } catch (Exception) { }
          try { Old(); } catch (IOException e) { throw e; }
          throw new Exception("failed");
          Old();
      }

      public async Task Wait(Stream input, CancellationToken token)
      {
          Task.Delay(1);
          input.Flush();
          await Task.Delay(1);
      }

      internal int Logic(Mode mode, int n, int unused)
      {
          int result = 1;
          result = (int)n;
          switch (mode) { case Mode.Fast: break; }
          if (n == 1) { if (n == 1) { n++; } }
          return mode switch { Mode.Fast => result };
      }

      public bool Complex(bool a, bool b) =>
          a && b || a && b || a && b || a && b || a && b || a && b || a && b || a && b || a && b || a && b ||
          a && b || a && b || a && b || a && b;
  }
# The project gets only those properties that the snippet's comments ask for.
build.sh: |
  cat > Lint.csproj <<END
  <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup>
    <TargetFramework>net10.0</TargetFramework><OutputType>Library</OutputType><ImplicitUsings>enable</ImplicitUsings>
    $(grep -o '<.*>' .editorconfig)
  </PropertyGroup></Project>
  END
  # A compiler error would keep the analyzers from running.
  sed 's/= error/= warning/' .editorconfig > softened && mv softened .editorconfig
  export DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet build --disable-build-servers --source . -p:NuGetAudit=false
