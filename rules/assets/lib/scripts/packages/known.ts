import { wordSet } from "../../../../../src/base/text/collections.ts";

/** A Python module, the distribution that holds it, and other names that people give it. */
const RENAMED =
  "yaml=PyYAML PIL=Pillow bs4=beautifulsoup4,beautifulsoup,beautiful-soup cv2=opencv-python,opencv sklearn=scikit-learn " +
  "skimage=scikit-image skbio=scikit-bio docx=python-docx pptx=python-pptx dotenv=python-dotenv " +
  "dateutil=python-dateutil fitz=PyMuPDF frontmatter=python-frontmatter jwt=PyJWT jose=python-jose " +
  "magic=python-magic slugify=python-slugify Crypto=pycryptodome,pycrypto Cryptodome=pycryptodomex " +
  "OpenSSL=pyOpenSSL nacl=PyNaCl serial=pyserial usb=pyusb zmq=pyzmq git=GitPython github=PyGithub " +
  "gitlab=python-gitlab Bio=biopython attr=attrs dns=dnspython whois=python-whois nmap=python-nmap " +
  "ldap=python-ldap yara=yara-python Evtx=python-evtx Registry=python-registry elftools=pyelftools pwn=pwntools " +
  "MySQLdb=mysqlclient mysql=mysql-connector-python psycopg2=psycopg2-binary bson=pymongo grpc=grpcio " +
  "googleapiclient=google-api-python-client websocket=websocket-client socketio=python-socketio socks=PySocks " +
  "telegram=python-telegram-bot discord=discord.py,py-cord whisper=openai-whisper " +
  "speech_recognition=SpeechRecognition ffmpeg=ffmpeg-python pdfminer=pdfminer.six fpdf=fpdf2 odf=odfpy " +
  "barcode=python-barcode markdown_it=markdown-it-py ruamel=ruamel.yaml Levenshtein=python-Levenshtein " +
  "umap=umap-learn faiss=faiss-cpu torch=torch,pytorch mpl_toolkits=matplotlib pylab=matplotlib win32com=pywin32 " +
  "win32api=pywin32 win32con=pywin32 win32gui=pywin32 pythoncom=pywin32 wx=wxPython gi=PyGObject cairo=pycairo " +
  "osgeo=GDAL talib=TA-Lib paho=paho-mqtt kafka=kafka-python readability=readability-lxml newspaper=newspaper3k " +
  "atlassian=atlassian-python-api paddle=paddlepaddle z3=z3-solver";

/** Well-known modules that go by their distribution's name. */
const PLAIN =
  "requests httpx aiohttp aiofiles urllib3 certifi websockets numpy pandas scipy matplotlib seaborn plotly polars " +
  "pyarrow duckdb sympy networkx statsmodels openpyxl xlsxwriter xlrd pypdf PyPDF2 pdfplumber pdf2image pikepdf " +
  "reportlab weasyprint pytesseract lxml defusedxml html2text markdown markdownify jinja2 jsonschema toml tomli " +
  "tomli_w tomlkit pydantic typing_extensions packaging click typer rich tqdm tabulate colorama termcolor loguru " +
  "psutil watchdog pytz feedparser chardet cryptography paramiko boto3 botocore anthropic openai mcp tiktoken " +
  "transformers datasets huggingface_hub tensorflow playwright selenium flask fastapi uvicorn starlette django " +
  "sqlalchemy redis pymongo pymysql psycopg qrcode imageio moviepy pydub librosa soundfile cairosvg yfinance " +
  "pytest tenacity rapidfuzz pyperclip icalendar jieba nltk spacy six";

/** What is installed along with a module. */
const BRINGS =
  "requests=urllib3,certifi,idna,charset_normalizer httpx=certifi,idna,anyio,httpcore pandas=numpy,dateutil,pytz " +
  "matplotlib=numpy,PIL,dateutil,packaging seaborn=matplotlib,pandas scipy=numpy cv2=numpy soundfile=numpy " +
  "imageio=numpy,PIL moviepy=imageio,tqdm sklearn=scipy,joblib skimage=scipy,imageio,networkx " +
  "statsmodels=scipy,pandas librosa=sklearn,soundfile yfinance=pandas,requests,bs4 docx=lxml " +
  "pptx=lxml,PIL,xlsxwriter pdfplumber=pdfminer,PIL,pypdfium2 pdf2image=PIL pytesseract=PIL reportlab=PIL " +
  "qrcode=PIL weasyprint=PIL cairosvg=PIL pikepdf=PIL,lxml fpdf=PIL frontmatter=yaml markdownify=bs4,six dateutil=six " +
  "rich=pygments,markdown_it typer=click,rich pydantic=typing_extensions,pydantic_core " +
  "flask=jinja2,click,werkzeug,markupsafe jinja2=markupsafe fastapi=pydantic,starlette uvicorn=click " +
  "jsonschema=referencing,attr boto3=botocore,dateutil,urllib3 paramiko=cryptography anthropic=httpx,pydantic " +
  "openai=httpx,pydantic,tqdm mcp=httpx,pydantic,starlette,uvicorn,jsonschema fastmcp=mcp tiktoken=requests,regex " +
  "googleapiclient=httplib2,requests huggingface_hub=yaml,requests,tqdm,packaging " +
  "transformers=huggingface_hub,numpy,tokenizers,safetensors,regex datasets=huggingface_hub,pandas,pyarrow " +
  "sentence_transformers=transformers,torch,sklearn,PIL torch=numpy,sympy,networkx,jinja2 " +
  "whisper=torch,tiktoken,tqdm tensorflow=numpy,keras,requests spacy=numpy,requests,pydantic,typer " +
  "langchain=langchain_core,langgraph,yaml,requests,pydantic markitdown=markdownify,requests,defusedxml,pptx kubernetes=yaml,requests docker=requests mkdocs=yaml,markdown,jinja2 " +
  "streamlit=pandas,requests,PIL";

/** Also plain words, formats or services, so that a text may hold them and mean no package. */
export const ORDINARY = wordSet(
  "yaml toml markdown docx pptx xlsx requests rich click schedule packaging datasets cryptography magic serial " +
    "usb git github gitlab dns whois ldap mysql redis telegram discord whisper ffmpeg barcode jwt crypto bio attr " +
    "registry frontmatter dotenv websocket websockets readability newspaper atlassian mcp anthropic openai tabulate " +
    "watchdog regex arrow sharp canvas marked open glob diff express commander ws ora chalk mime ini tar uuid " +
    "semver cron six",
);

function table(entries: string): Map<string, string[]> {
  const pairs = entries.split(" ").map((entry) => entry.split("="));
  return new Map(pairs.map(([name = "", values = name]) => [name, values.split(",")]));
}

export const DISTRIBUTIONS: ReadonlyMap<string, readonly string[]> = table(`${RENAMED} ${PLAIN}`);
export const BROUGHT: ReadonlyMap<string, readonly string[]> = table(BRINGS);
